% A figure that a loop computes each time round is left undone while nothing reads it.
function [x, energy, seen] = relax(x, steps, period)
    seen = [];
    for step = 1:steps
        gap = x - x';
        x = x + 1e-4 * sum(sin(gap) + sin(2 * gap) + sin(3 * gap) + exp(-gap.^2) .* gap, 2);
        energy = sum(sum(cos(gap) + cos(2 * gap) + cos(3 * gap) + exp(-gap.^2) + cos(5 * gap)));
        x = x - 1e-4 * sum(cos(x - x') + cos(2 * (x - x')) + cos(3 * (x - x')), 2);
        if mod(step, period) == 0, seen(end + 1) = energy; end
    end
end

function [total, change] = lagging(x)
    [total, energy] = deal(0);
    for step = 1:12
        previous = energy;
        x = x + 1e-4 * sum(sin(x - x') + sin(2 * (x - x')) + sin(3 * (x - x')), 2);
        energy = sum(sum(cos(x - x') + cos(2 * (x - x')) + cos(3 * (x - x'))));
        if step == 9, change = energy - previous; end
        total = total + sum(sum(exp(-(x - x').^2)));
    end
end

x = sin((1:300)');
[x_each, last_each, each] = relax(x, 40, 1);
before = weft.stats().launches;
[x_rare, last_rare, rare] = relax(x, 40, 13);
assert(norm([x_rare; last_rare; rare'] ./ [x_each; last_each; each([13 26 39])'] - 1, Inf) < 1e-12);
assert(weft.stats().launches - before < 5 * 40);

[total, change] = lagging(x);
[expected, energies] = deal(0, zeros(1, 12));
for step = 1:12
    x = x + 1e-4 * sum(sin(x - x') + sin(2 * (x - x')) + sin(3 * (x - x')), 2);
    energies(step) = sum(sum(cos(x - x') + cos(2 * (x - x')) + cos(3 * (x - x'))));
    expected = expected + sum(sum(exp(-(x - x').^2)));
    tic;
end
assert(abs(total / expected - 1) < 1e-12 && abs(change / diff(energies(8:9)) - 1) < 1e-9);

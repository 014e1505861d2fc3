% Operands that no interval proves right are tested. One bad element must be found wherever it is.
for n = [3000, 4097, 70001]
    stored = mod((1:n)', 7) + 1;
    assert(stored(1) == 2);
    for at = [1, n - 1500, n]
        with = @(value) pending(stored, at, value);
        assert(isreal(sqrt(with(0))) && isreal(sqrt(with(NaN))) && isreal(log(with(-0))));
        assert(~isreal(sqrt(with(-1e-300))) && ~isreal(log(single(with(-1)))));
        assert(isreal(acos(with(8) / 8)) && ~isreal(acos(with(9) / 8)));
        assert(nnz(logical(with(0))) == n - 1 && all(logical(with(Inf))));
        assert(fails(@() logical(with(NaN))));
        assert(sum(bitand(with(255), 128)) == 128);
        assert(sum(sub2ind([9 2], with(9), ones(n, 1))) == sum(stored) - stored(at) + 9);
        assert(sum(ind2sub([9 2], with(9))) == sum(stored) - stored(at) + 9);
        for value = [-1, 2.5, NaN, Inf]
            assert(fails(@() bitand(with(value), 1)));
            assert(fails(@() sub2ind([9 2], with(value), ones(n, 1))));
        end
        assert(fails(@() bitshift(1, with(Inf))) && fails(@() sub2ind([9 2], with(10), ones(n, 1))));
        assert(numel(accumarray(with(9), 1, [12 1])) == 12 && numel(accumarray(with(9), 1)) == 9);
        assert(fails(@() accumarray(with(13), 1, [12 1])));
    end
end

% Quotients of numbers that are not negative are proved so, unless a divisor may be -0.
n = 5000;
ramp = (0:n - 1)';
for zero = {@() -ramp, @() ramp * -1, @() max(-ramp, -1), @() ceil(-ramp / 2 / n), @() sqrt(-(0 * ramp)), ...
            @() -(0 * ramp) + -(0 * ramp), @() abs(ramp) .* -0}
    for repeat = 1:9
        divisor = zero{1}();
        assert(~isreal(sqrt(exp(-ramp / n) ./ divisor)));
        assert(divisor(1) == 0 && ~isreal(log(ones(n, 1) ./ divisor)));
    end
end

% So a loop that keeps its arrays positive soon needs no tests, and finds it out when they turn.
data = cell2mat(num2cell(mod((1:60)' * (1:50), 7)));
[W, H, costs] = deal(data(:, 1:9) + 1, data(1:9, :) + 1, zeros(1, 40));
for step = 1:40
    H = H .* (W' * (data ./ (W * H))) ./ sum(W)';
    if step == 40, H = H - 1; end
    before = weft.stats().launches;
    logarithms = log(data ./ (W * H));
    costs(step) = weft.stats().launches - before;
    assert(isreal(logarithms) == (step < 40));
    tic;
end
assert(~any(costs(3:39)));

% The terms that cancel hide the range.
function x = pending(stored, at, value)
x = stored + 0;
x(at) = value;
x = x + (stored - stored);
end

function yes = fails(attempt)
try
    attempt();
    yes = false;
catch
    yes = true;
end
end

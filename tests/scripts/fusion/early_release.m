% Arrays go as soon as nothing will read them. Peaks only rise, so the smaller cases come first.
function total = layers(X, W)
    for step = 1:3
        H1 = tanh(W{1} * X);
        H2 = tanh(W{2} * H1);
        D3 = (W{3} * H2 - X) / 7;
        D2 = (W{3}' * D3) .* (1 - H2.^2);
        D1 = (W{2}' * D2) .* (1 - H1.^2);
        W = {W{1} - 1e-9 * (D1 * X'), W{2} - 1e-9 * (D2 * H1'), W{3} - 1e-9 * (D3 * H2')};
    end
    total = sum(W{1} + W{2} + W{3}, 'all');
end

function value = stored(value)
    tic;
end

function [parts, count] = split(x)
    parts = stored(struct('running', cumsum(x), 'others', {{x / 2, x / 3}}));
    count = numel(x);
end

function total = struct_in_loop(x)
    for k = 1:4
        [parts, count] = split(x);
        x = stored((parts.running + parts.others{1} + parts.others{2}) / count);
    end
    total = x(end);
end

function order = cleanup_waits(x)
    order = containers.Map();
    order('events') = '';
    held = {x + 1, onCleanup(@() note(order, 'cleanup'))};
    y = held{1};
    note(order, sprintf('%d ', y(1)));
end

function note(order, text)
    order('events') = [order('events') text];
end

order = cleanup_waits(ones(5000, 1));
assert(strcmp(order('events'), '2 cleanup'));

assert(struct_in_loop((1:1e5)') > 0);
assert(weft.stats().peak_bytes < 6.5 * 8e5);

X = sin((1:100)' * (1:4000));
assert(isfinite(layers(X, {X(:, 1:100) / 9, X(:, 2:101) / 9, X(:, 3:102) / 9})));
assert(weft.stats().peak_bytes < 5.5 * 8 * numel(X));

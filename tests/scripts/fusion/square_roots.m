% A kernel's square roots are correctly rounded, however it finds them. Short arrays never reach a
% kernel, so they give the reference.
function check(x)
    roots = sqrt(abs(x));
    shares = x ./ sqrt(abs(x));
    tic; % so that they are computed whole
    for first = 1:2000:numel(x)
        part = first:min(first + 1999, numel(x));
        expected = sqrt(abs(x(part)));
        assert(isequaln(roots(part), expected) && isequaln(shares(part), x(part) ./ expected));
    end
end

for name = {'single', 'double'}
    one = ones(1, name{1});
    widest = floor(log2(realmax(name{1})));
    scales = 2 .^ round(linspace(-widest - 20, widest - 2, 61));
    % The roots of these are as near as can be to half way between two numbers.
    near_ties = [one + (1:500)' * eps(one); 4 - (1:500)' * 2 * eps(one)];
    check(reshape(near_ties .* scales, [], 1));
    check(reshape((1 + 3 * rand(3000, 1, name{1})) .* scales, [], 1));
    check(cast((0:4095)'.^2, name{1}));
    x = rand(9000, 1, name{1});
    x(1:37:end) = repmat([0, NaN, Inf, realmax(name{1})], 1, 61);
    check(x);
end

% The products of all pairs of points fuse, and agree with the library's.
points = mod((1:4000)' * [3 7 11], 17) - 8;
farthest = max(sum(points.^2, 2) + sum(points.^2, 2)' - 2 * points * points');
assert(isequal(farthest, max((points(:, 1) - points(:, 1)').^2 + ...
    (points(:, 2) - points(:, 2)').^2 + (points(:, 3) - points(:, 3)').^2)));
assert(weft.stats().peak_bytes < 8 * 4000^2 / 10);

for depth = 2:7
    for shape = [32 600; 700 30; 150 150]'
        x = mod((1:shape(1))' * (2:depth + 1), 13) - 6;
        y = mod((1:shape(2))' * (5:depth + 4), 7) + 1i * mod(depth, 2);
        padding = @(a) [a, zeros(size(a, 1), 20)];
        assert(isequal(x * y', padding(x) * padding(y)'));
        assert(isequal(single(x) * y.', single(padding(x) * padding(y).')));
    end
end

x = randn(200, 5);
assert(issymmetric(x * x') && ishermitian((x + 1i * x.^2) * (x + 1i * x.^2)'));
x(3, 2) = Inf;
assert(all(isnan(x * zeros(5, 200)) == ((1:200)' == 3), 'all'));

% Memory stays flat over long loops, and all-pairs terms are never stored.
x = zeros(1, 4096);
for k = 1:1000, x = x * 0.5 + k; end
assert(x(1) == 1998);
settled = weft.stats().peak_bytes;
for k = 1:100000, x = x * 0.5 + k; end
assert(x(end) == 199998);
assert(weft.stats().peak_bytes <= 2 * settled);

points = (1:6000)';
nearness = 1 ./ (1 + (points - points').^2);
assert(abs(max(sum(nearness)) - pi * coth(pi)) < 1e-3);
assert(weft.stats().peak_bytes < 8 * 6000^2 / 100);

% Nor are costly ones that two kernels need, once they would take a gigabyte.
points = (1:12000)';
gap = points - points';
gap = gap - 50 * round(gap / 50);
gap = 1 ./ (1 + (gap - 7 * round(gap / 7)).^2) + gap / 3;
assert(abs(sum(sum(gap, 1)) / sum(sum(gap, 2)) - 1) < 1e-9);
assert(weft.stats().peak_bytes < 8 * 12000^2 / 100);
clear gap

% Writing a column costs the column.
A = zeros(3000);
A(1) = 1;
before = weft.stats().peak_bytes;
for k = 2:200, A(:, k) = A(:, k - 1) * 2; end
assert(A(1, 200) == 2^199);
assert(weft.stats().peak_bytes < max(before, 8 * 3000^2) * 2.2);

% A total that stays pending must not keep every array that went into it.
clear A
before = weft.stats().peak_bytes;
u = zeros(1, 8e6);
total = 0;
for k = 1:20
    u = u + (1:8e6);
    assert(u(1) == k);
    total = total + max(u);
end
assert(total == 210 * 8e6 && weft.stats().peak_bytes < before + 7 * 64e6);

% Nor may a field that the host never waits for keep each version of one that it does.
clear u
before = weft.stats().peak_bytes;
x = zeros(4e6, 1);
[alive, hit] = deal(true(4e6, 1), x);
for t = 1:40
    k = find(alive);
    x(k) = x(k) + 1;
    out = alive & x > (1:4e6)';
    hit(out) = t;
    alive(out) = false;
end
assert(sum(hit) == sum(2:40) && weft.stats().peak_bytes < max(before, 12 * 32e6) + 1);

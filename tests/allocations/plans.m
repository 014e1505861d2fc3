% Recording, fusion, replay and library calls.
x = (1:4096)' / 4096;
assert(abs(sum(x(x > 0.5)) - 1536.25) < 1e-9);
y = cumsum(x .* x);
assert(y(end) > 1365 && y(end) < 1366);
u = reshape(x, 64, 64);
for step = 1:40
    u(2:end - 1, :) = 0.5 * (u(1:end - 2, :) + u(3:end, :));
end
assert(norm(u(:) - x, Inf) < 1e-12);
[sorted, order] = sort(-x);
assert(isequal(x(order), -sorted));
assert(max(abs(ifft(fft(x)) - x)) < 1e-12);
assert(isequal(diag(1:64) * u, (1:64)' .* u));
assert(isreal(ifft2(fft2(u) * 2)) && abs(sum(real(ifft(complex(x, x)))) - x(1)) < 1e-12);
assert(isreal(sqrt(x - x .* x)));
z = fft(x(1:8));
assert(isreal(ifft(z .* z ./ (z + 2))));

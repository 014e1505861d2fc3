% Transforms from and to real signals, which do half the work, against complex ones.
cases = {@fft, @ifft, [4096 1]; @fft, @ifft, [1 2501]; @fft, @ifft, [3 1000]
         @fft2, @ifft2, [50 47]; @fft2, @ifft2, [33 20 4]; @fftn, @ifftn, [2 1 1100]
         @fftn, @ifftn, [14 13 12]; @fftn, @ifftn, [7 6 8 7]; @fft2, @ifft2, [6 9]
         @(x) fft(x, [], 2), @(x, varargin) ifft(x, [], 2, varargin{:}), [5 260 3]
         @(x) fft(x, [], 2), @(x, varargin) ifft(x, [], 2, varargin{:}), [37 61]
         @(x) fft(x, [], 2), @(x, varargin) ifft(x, [], 2, varargin{:}), [1100 2]};
kinds = {'double', 'single'};
for row = 1:size(cases, 1)
    [forward, back, shape] = cases{row, :};
    kind = kinds{1 + mod(row, 2)};
    x = cast(reshape(mod((1:prod(shape)).^2, 101) - 50, shape), kind);
    assert(x(1) == -49);
    spectrum = forward(x);
    assert_near(spectrum, forward(complex(x, x)) / (1 + 1i));
    % Only an exactly symmetric spectrum gives a real signal.
    again = back(spectrum);
    assert(isreal(again) && isa(again, kind));
    assert_near(again, x);
    % These are real, though nothing has yet had to find that out.
    assert(isreal(back(forward(back(spectrum)))) && isreal(back(forward((x + 1i) - 1i))));
    nearly = x;
    nearly(end) = 1e-3i;
    assert(~isreal(back(forward(nearly))));
    assert_near(real(back(spectrum)), x);
    assert_near(back(spectrum, 'symmetric'), x);
    assert_near(back(x), back(complex(x, x)) / (1 + 1i));
    assert(isreal(back(abs(spectrum))));

    lopsided = complex(x, flip(x).^2 / 50);
    whole = back(lopsided);
    assert_near(real(back(lopsided)), real(whole));
    assert_near(real(back(lopsided) * 3), real(whole) * 3);
    assert_near(real(back(lopsided) * 1i), -imag(whole));
    assert_near(real(complex(imag(back(lopsided)), 1)), imag(whole));
    assert(isequal(real(lopsided), x) && isequal(x(:)', mod((1:prod(shape)).^2, 101) - 50));
end

% A loop that is replayed gives each inverse a new input to overwrite.
u = sin((1:64)' * (1:48) / 7);
v = u;
damping = 1 ./ (2 + cos(2 * pi * (0:63)' / 64) .* cos(2 * pi * (0:47) / 48));
for step = 1:60
    u = real(ifft2(damping .* fft2(u)));
end
assert_near(u, ifft2(damping.^60 .* fft2(v)));

% Nor does it repeat an inverse that was pending when it began.
for steps = [20 200]
    source = ifft2(fft2(v) .* damping);
    u = v;
    for step = 1:steps
        u = 0.5 * u + source;
    end
    assert_near(u, 0.5^steps * v + (2 - 2 * 0.5^steps) * real(ifft2(fft2(v) .* damping)));
end

function assert_near(actual, expected)
assert(isequal(size(actual), size(expected)));
assert(max(abs(actual(:) - expected(:))) <= 300 * eps(class(actual)) * max(abs(expected(:))));
end

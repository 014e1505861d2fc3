% On the CPU, the sum of a formula has the same bits as the sum of its stored values.
function check(terms, totals)
    expected = sum(cell2mat(num2cell(terms)));
    assert(max(abs(totals - expected) ./ expected) <= canUseGPU() * 100 * eps(class(terms)));
end

for name = {'single', 'double'}
    y = cast([0.3 0.7 1.9], name{1});
    for n = [799 800 815 816 817 848 1023 1040 1041 4095 4096 4097 4096 + 832 10000]
        x = cast(mod((1:n)' * 0.618, 1), name{1});
        near = 1 ./ sqrt(0.1 + (x - y).^2);
        far = double(near) ./ (3 + x) + x;
        shifted = 1 ./ (2 + circshift(x, -1) .* y) + x ./ y;
        totals = {sum(near), sum(far), sum(shifted)};
        tic; % computes the totals while the terms are pending
        cellfun(@check, {near, far, shifted}, totals);
    end
end

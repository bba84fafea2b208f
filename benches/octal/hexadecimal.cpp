// The usual program for a hexadecimal game: it keeps each heap's set of two-part values, and
// joins those with a third part. It prints the values of the heaps up to the last.
// Usage: hexadecimal CODE LAST
#include <cstdio>
#include <string>
#include <vector>

int main(int, char **arguments) {
    const std::string code = std::string(arguments[1]).erase(1, 1);
    const int last = std::stoi(arguments[2]);
    std::vector<int> values;
    std::vector<std::vector<int>> pairs(last + 1);
    std::vector<int> in_pairs(1 << 16, -1);
    std::vector<int> in_options(1 << 16, -1);
    for (int heap = 0; heap <= last; ++heap) {
        for (int small = 1; 2 * small <= heap; ++small) {
            const int value = values[small] ^ values[heap - small];
            if (in_pairs[value] != heap) {
                in_pairs[value] = heap;
                pairs[heap].push_back(value);
            }
        }
        for (int take = 0; take < static_cast<int>(code.size()) && take <= heap; ++take) {
            const int digit = std::stoi(code.substr(take, 1), nullptr, 16);
            const int left = heap - take;
            if ((digit & 1) && left == 0) {
                in_options[0] = heap;
            }
            if ((digit & 2) && left > 0) {
                in_options[values[left]] = heap;
            }
            if (digit & 4) {
                for (const int pair : pairs[left]) {
                    in_options[pair] = heap;
                }
            }
            for (int smallest = 1; (digit & 8) && 3 * smallest <= left; ++smallest) {
                const int third = values[smallest];
                for (const int pair : pairs[left - smallest]) {
                    in_options[pair ^ third] = heap;
                }
            }
        }
        int mex = 0;
        while (in_options[mex] == heap) {
            ++mex;
        }
        values.push_back(mex);
        std::printf("%d\n", mex);
    }
}

// The usual solution to LightOJ 1315: memoised recursion at run time, with stream input.
// With -DUNSYNCED it also unties the streams from C's, which makes them faster.
#include <cstring>
#include <iostream>

static const int LEAPS[6][2] = {{1, -2}, {-1, -3}, {-1, -2}, {-2, -1}, {-3, -1}, {-2, 1}};
static signed char memo[760][760];

static int grundy(int x, int y) {
    if (memo[x][y] < 0) {
        unsigned seen = 0;
        for (const auto &leap : LEAPS) {
            if (x + leap[0] >= 0 && y + leap[1] >= 0) {
                seen |= 1U << grundy(x + leap[0], y + leap[1]);
            }
        }
        memo[x][y] = static_cast<signed char>(__builtin_ctz(~seen));
    }
    return memo[x][y];
}

int main() {
#ifdef UNSYNCED
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
#endif
    std::memset(memo, -1, sizeof memo);
    int cases = 0;
    std::cin >> cases;
    for (int number = 1; number <= cases; ++number) {
        int count = 0;
        int sum = 0;
        std::cin >> count;
        while (count-- > 0) {
            int x = 0;
            int y = 0;
            std::cin >> x >> y;
            sum ^= grundy(x, y);
        }
        std::cout << "Case " << number << ": " << (sum != 0 ? "Alice" : "Bob") << '\n';
    }
}

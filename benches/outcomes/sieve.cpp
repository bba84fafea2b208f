// Counts the lost heaps of subtract-a-square below the first argument. FLAGS holds a flag a heap.
#include <cstdio>
#include <cstdlib>
#include <vector>

#ifndef FLAGS
#define FLAGS std::vector<bool>
#endif

int main(int, char **arguments) {
    const long heaps = std::atol(arguments[1]);
    FLAGS won(heaps);
    long lost = 0;
    for (long n = 0; n < heaps; n++) {
        if (won[n]) continue;
        lost++;
        for (long k = 1; n + k * k < heaps; k++) won[n + k * k] = true;
    }
    std::printf("%ld\n", lost);
}

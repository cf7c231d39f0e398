// Runs B3/S23 in lifelib, for benches/life.rs: lifelib tiles|hashlife FILE GENERATIONS
// FILE is RLE or, for hashlife, a macrocell. It prints the population, which lifelib counts modulo 2^30 + 3.

#include <fstream>
#include <iostream>
#include <string>

#include "pattern2.h"
#include "upattern.h"

static const uint64_t MEMORY_MB = 4000;

// lifelib has two sizes of tile. The taller is written for AVX-512, and is slower without it.
#ifdef __AVX512F__
using Tiles = apg::upattern<apg::VTile44, 28, 44>;
#else
using Tiles = apg::upattern<apg::VTile28, 28, 28>;
#endif

// lifelib reads the cells of RLE, but not its comments or its header.
static std::string rle_cells(const std::string &path) {
    std::ifstream file(path);
    std::string cells;
    for (std::string line; std::getline(file, line);) {
        if (line[0] != '#' && line[0] != 'x') cells += line;
    }
    return cells;
}

static int on_tiles(const std::string &path, uint64_t generations) {
    Tiles tiles;
    tiles.insertPattern(rle_cells(path));
    const int first_rule = 0, no_history = 0;
    tiles.advance(first_rule, no_history, generations);
    return tiles.totalPopulation();
}

static int in_hashlife(const std::string &path, uint64_t generations) {
    apg::lifetree<uint32_t, 1> tree(MEMORY_MB);
    const bool is_macrocell = std::ifstream(path).peek() == '[';
    apg::pattern start = is_macrocell ? apg::pattern(&tree, path) : apg::pattern(&tree, rle_cells(path), "b3s23");
    return start.advance("b3s23", generations).totalPopulation();
}

int main(int count, char **words) {
    if (count != 4) {
        std::cerr << "usage: lifelib tiles|hashlife FILE GENERATIONS\n";
        return 2;
    }
    const auto run = std::string(words[1]) == "tiles" ? on_tiles : in_hashlife;
    std::cout << run(words[2], std::stoull(words[3])) << '\n';
}

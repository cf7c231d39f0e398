// Knuth's method for 5 pegs and 8 colours on one thread, for benches/mastermind.rs.
// It prints the guesses of all games together.
//
// Scoring works on vectors of bytes, one byte for each candidate. Colours that no guess has used are interchangeable,
// so only guesses that introduce them in rising order are rated.

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <vector>

constexpr int PEGS = 5, COLOURS = 8, REPLIES = (PEGS + 1) * (PEGS + 1);

#if defined(__AVX512BW__)
constexpr size_t LANES = 64;
#elif defined(__AVX2__)
constexpr size_t LANES = 32;
#else
constexpr size_t LANES = 16;
#endif
using Bytes = int8_t __attribute__((vector_size(LANES)));

struct Code {
    std::array<int8_t, PEGS> pegs;
    std::array<int8_t, COLOURS> copies;
};

// Some codes, one in each lane.
struct Block {
    Bytes pegs[PEGS];
    Bytes copies[COLOURS];
};

static std::vector<Code> every_code() {
    std::vector<Code> codes(1, Code{});
    for (int slot = 0; slot < PEGS; slot++) {
        std::vector<Code> longer;
        for (const Code &code : codes) {
            for (int colour = 0; colour < COLOURS; colour++) {
                longer.push_back(code);
                longer.back().pegs[slot] = colour;
                longer.back().copies[colour]++;
            }
        }
        codes = longer;
    }
    return codes;
}

static std::vector<Block> blocks_of(const std::vector<Code> &codes) {
    std::vector<Block> blocks((codes.size() + LANES - 1) / LANES);
    for (size_t at = 0; at < codes.size(); at++) {
        Block &block = blocks[at / LANES];
        for (int slot = 0; slot < PEGS; slot++) block.pegs[slot][at % LANES] = codes[at].pegs[slot];
        for (int colour = 0; colour < COLOURS; colour++) block.copies[colour][at % LANES] = codes[at].copies[colour];
    }
    return blocks;
}

// For each code, a number below REPLIES that stands for its reply. The highest is the win.
static inline Bytes replies(const Code &guess, const Block &block) {
    Bytes reply = {};
    for (int slot = 0; slot < PEGS; slot++) reply += (block.pegs[slot] == guess.pegs[slot]) & (PEGS + 1);
    for (int colour = 0; colour < COLOURS; colour++) {
        const Bytes guessed = Bytes{} + guess.copies[colour];
        reply += block.copies[colour] < guessed ? block.copies[colour] : guessed;
    }
    return reply;
}

// The size of the largest part, or `limit` as soon as one is that large.
static size_t worst_case(const Code &guess, const std::vector<Block> &blocks, size_t codes, size_t limit) {
    uint16_t sizes[REPLIES] = {};
    size_t worst = 0;
    for (const Block &block : blocks) {
        const Bytes reply = replies(guess, block);
        const size_t lanes = std::min(codes, LANES);
        for (size_t lane = 0; lane < lanes; lane++) {
            worst = std::max<size_t>(worst, ++sizes[reply[lane]]);
            if (worst >= limit) return limit;
        }
        codes -= lanes;
    }
    return worst;
}

// `unused` has a bit for each colour that no guess has used.
static bool takes_unused_in_order(const Code &guess, unsigned unused) {
    for (const int8_t colour : guess.pegs) {
        const unsigned bit = 1u << colour;
        if ((unused & bit) && (unused & (bit - 1))) return false;
        unused &= ~bit;
    }
    return true;
}

static long total_guesses(const std::vector<Code> &all, const std::vector<Code> &candidates, unsigned unused) {
    const size_t count = candidates.size();
    if (count <= 2) return count == 2 ? 3 : count;
    const std::vector<Block> blocks = blocks_of(candidates);

    // Candidates go first, so that they win ties.
    Code best = candidates[0];
    size_t least = count + 1;
    for (const auto *guesses : {&candidates, &all}) {
        for (const Code &guess : *guesses) {
            if (least == 1) break;
            if ((unused & (unused - 1)) && !takes_unused_in_order(guess, unused)) continue;
            const size_t worst = worst_case(guess, blocks, count, least);
            if (worst < least) best = guess, least = worst;
        }
    }

    std::vector<Code> parts[REPLIES];
    for (size_t at = 0; at < count; at++) {
        parts[replies(best, blocks[at / LANES])[at % LANES]].push_back(candidates[at]);
    }
    for (const int8_t colour : best.pegs) unused &= ~(1u << colour);
    long total = count;
    for (int reply = 0; reply < REPLIES - 1; reply++) total += total_guesses(all, parts[reply], unused);
    return total;
}

int main() {
    const std::vector<Code> all = every_code();
    std::printf("%ld\n", total_guesses(all, all, (1u << COLOURS) - 1));
}

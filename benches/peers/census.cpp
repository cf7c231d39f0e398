// A soup search by apgsearch's method, on lifelib's tiles and classifier: census PREFIX COUNT prints the beehives found.
// Like apgsearch, it deletes outlying gliders and takes a steady population for a settled soup. Unlike apgsearch, it
// spends no time on naming what grows.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <set>

#include "upattern.h"

#include "classifier.h"
#include "soup/hashsoup.h"

#ifdef __AVX512F__
#define ROWS 44
#else
#define ROWS 28
#endif

typedef apg::upattern<apg::VTile<ROWS>, 28, ROWS> Tiles;

// Returns how many generations a trace has to cover.
static int run_until_steady(Tiles &tiles) {
  int step = 12, last = -1;
  for (int look = 0, steady = 0; look < 1000; look++) {
    tiles.advance(0, 0, step);
    if (tiles.modified.empty()) return 2;
    const int now = tiles.totalPopulation();
    if (now != last) {
      // Steps of 8 and 12 take turns, so that either can find a period.
      steady = 0, step = 20 - step, last = now;
    } else if (++steady >= std::min(30, 15 + 5 * std::max(0, look / 20 - 1))) {
      break;
    }
  }
  return step;
}

static long beehives_in(const std::string &seed, apg::classifier &classifier) {
  Tiles tiles;
  std::vector<apg::bitworld> soup = apg::hashsoup(seed, "C1");
  tiles.insertPattern(soup);
  tiles.extremal_mask = 15;
  std::map<std::string, int64_t> objects;
  for (int span : {run_until_steady(tiles), 960}) {
    if (!tiles.nonempty()) return 0;
    objects.clear();
    tiles.decache();
    tiles.advance(0, 1, span);
    apg::incubator<56, 2 * ROWS> traced;
    apg::copycells(&tiles, &traced);
    classifier.deeppurge(objects, traced, [](apg::pattern) { return std::string("PATHOLOGICAL"); }, true, true);
    if (!objects.count("PATHOLOGICAL")) break;
    tiles.clearHistory();
    tiles.decache();
    tiles.advance(0, 0, 120);
  }
  return objects["xs6_696"];
}

int main(int count, char **arguments) {
  if (count != 3) return 2;
  apg::lifetree<uint32_t, 1> tree(100);
  apg::classifier classifier(&tree, "b3s23");
  classifier.gmax = 1024;
  long beehives = 0;
  for (long soup = 0; soup < std::atol(arguments[2]); soup++) {
    beehives += beehives_in(arguments[1] + std::to_string(soup), classifier);
  }
  std::printf("%ld\n", beehives);
}

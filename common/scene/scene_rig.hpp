// The pieces and joints that a scene asks for, as it is read.
#pragma once

#include "common/scene/legend.hpp"

namespace sandlot {

class SceneRig {
 public:
  // For a cell whose character is loose.
  void add_cell(const LegendEntry& entry, Point at, int line);
  // For a line that looks like a joint.
  std::optional<SceneError> add_joint(std::u32string_view text, int line);
  // Gives the scene its parts, once it has its cells.
  std::optional<SceneError> build(Scene& scene) const;

 private:
  struct Cells {
    std::vector<Point> points;  // in reading order
    int first_line = 0;         // of the rows
  };

  std::optional<SceneError> make_pieces(Simulation& simulation) const;
  static std::string make_joint(Simulation& simulation, const JointEntry& entry);

  std::map<std::pair<std::string, char32_t>, Cells>
      loose_;                                       // by their piece's name, or else character
  std::vector<std::pair<JointEntry, int>> joints_;  // with their lines
};

}  // namespace sandlot

// Moves cells so that places get the kinds that they want, and makes or loses none.
//
// A place that has one kind and wants another is an edge in a graph of kinds. Cells are passed
// round the cycles of that graph, however far apart the places are. A place that is on no cycle
// keeps what it has.
#pragma once

#include <vector>

#include "common/passes/vector/block_fields.hpp"

namespace sandlot {

class Exchange {
 public:
  struct Want {
    Index at = 0;
    BlockIndex block = 0;
    Kind kind = air_kind;
  };

  void add(Kind has, Want want) { node_of(has).wants.push_back(want); }

  // Calls `give(from, to)` to exchange two cells, of which the one at `from` is what `to` wants.
  // The last of a cycle has its cell by then, and is given it from itself.
  // `phase` picks those that go without.
  template <class Give>
  void run(uint32_t phase, Give give) {
    if (count_ == 2) pair_off(phase, give);
    for (Node& node : nodes()) shuffle(node.wants, node.wants.size(), phase);
    for (Node& start : nodes()) {
      Node* node = &start;
      while (!node->wants.empty() || !path_.empty()) {
        if (node->wants.empty()) {
          node = step_back();
          continue;
        }
        node->depth = path_.size();
        path_.push_back({node, node->wants.back()});
        node->wants.pop_back();
        node = &find(path_.back().want.kind);
        if (node->depth == off_the_path) continue;
        for (size_t i = node->depth; i < path_.size(); ++i)
          give(path_[std::min(i + 1, path_.size() - 1)].want.at, path_[i].want);
        while (node->depth != off_the_path) step_back();
      }
    }
    count_ = 0;
  }

 private:
  static constexpr size_t off_the_path = SIZE_MAX;

  struct Node {
    Kind kind = air_kind;
    size_t depth = off_the_path;
    std::vector<Want> wants;  // of the places that have its kind
  };
  struct Step {
    Node* node;
    Want want;
  };

  std::span<Node> nodes() { return std::span(nodes_).first(count_); }
  Node& find(Kind kind) {
    for (Node& node : nodes()) {
      if (node.kind == kind) return node;
    }
    return dead_end_;
  }
  Node& node_of(Kind kind) {
    if (Node& known = find(kind); &known != &dead_end_) return known;
    if (count_ == nodes_.size()) nodes_.emplace_back();
    nodes_[count_].kind = kind;
    return nodes_[count_++];
  }
  Node* step_back() {
    Node* node = path_.back().node;
    node->depth = off_the_path;
    path_.pop_back();
    return node;
  }
  // Puts a random `count` of them at the end.
  static void shuffle(std::vector<Want>& wants, size_t count, uint32_t phase) {
    for (size_t i = wants.size(); i > wants.size() - count; --i) {
      phase = phase * 747796405U + 2891336453U;
      std::swap(wants[i - 1], wants[uint64_t{phase} * i >> 32]);
    }
  }
  // Most pools are of one liquid, and every cycle is a pair.
  template <class Give>
  void pair_off(uint32_t phase, Give give) {
    for (const int i : {0, 1})
      std::erase_if(nodes_[i].wants,
                    [&](const Want& want) { return want.kind != nodes_[1 - i].kind; });
    const size_t pairs = std::min(nodes_[0].wants.size(), nodes_[1].wants.size());
    for (Node& node : nodes()) shuffle(node.wants, node.wants.size() - pairs, phase);
    // Air is the lesser kind, and needs no state of its own.
    const bool flip = nodes_[0].kind > nodes_[1].kind;
    for (size_t i = 0; i < pairs; ++i)
      give(nodes_[flip ? 0 : 1].wants[i].at, nodes_[flip ? 1 : 0].wants[i]);
    for (Node& node : nodes()) node.wants.clear();
  }

  std::vector<Node> nodes_;  // kept from pool to pool for their capacity
  size_t count_ = 0;
  Node dead_end_;
  std::vector<Step> path_;
};

}  // namespace sandlot

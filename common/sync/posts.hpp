// A player's lines of chat, from when they are written until the room has saved them.
#pragma once

#include <algorithm>
#include <deque>

#include "common/sync/session.hpp"

namespace sandlot {

class Posts {
 public:
  explicit Posts(Session& session) : session_(session) {}

  // Past max_unsaved_posts, the oldest line will not be sent again.
  void add(Post post) {
    if (sending_) session_.send(post);
    unsaved_.push_back({std::move(post)});
    if (unsaved_.size() > max_unsaved_posts) unsaved_.pop_front();
  }
  // Whether the room has yet to answer any of them.
  bool any_unanswered() const {
    return std::any_of(unsaved_.begin(), unsaved_.end(),
                       [](const Line& line) { return !line.heard; });
  }

  // The connection has ended. The next one first says what has been saved.
  void interrupt() { sending_ = false; }
  // The room is in another epoch, and may have only the lines that it had saved.
  void doubt() { in_doubt_ = true; }
  void discard() { unsaved_.clear(); }

  void note_heard(int64_t id) {
    if (const auto line = find(id); line != unsaved_.end()) line->heard = true;
  }
  void note_refused(int64_t id) {
    if (const auto line = find(id); line != unsaved_.end()) unsaved_.erase(line);
  }
  // The room takes lines in order, so those before that one are saved too. The first call after
  // interrupt() sends the lines that the room may lack.
  void note_saved(int64_t last_id) {
    if (const auto last = find(last_id); last != unsaved_.end())
      unsaved_.erase(unsaved_.begin(), last + 1);
    if (std::exchange(sending_, true)) return;
    for (const Line& line : unsaved_) {
      if (in_doubt_ || !line.heard) session_.send(line.post);
    }
    in_doubt_ = false;
  }

 private:
  struct Line {
    Post post;
    bool heard = false;  // the room has said it back
  };

  std::deque<Line>::iterator find(int64_t id) {
    return std::find_if(unsaved_.begin(), unsaved_.end(),
                        [&](const Line& line) { return line.post.id == id; });
  }

  Session& session_;
  std::deque<Line> unsaved_;
  bool sending_ = false;
  bool in_doubt_ = false;
};

}  // namespace sandlot

// The routes that publish works, list them, and open them as rooms.
#include "common/base/unicode.hpp"
#include "common/engine/runs.hpp"
#include "common/scene/courses.hpp"
#include "server/access/lineage.hpp"
#include "server/store/opinions.hpp"
#include "server/web/api.hpp"

namespace sandlot {
namespace {

// Long enough for caches to absorb a popular work, and short enough that a withdrawn one soon goes.
constexpr std::string_view briefly_cached = "public, max-age=60";

api::Work answer_about(const Call& call, const PublishedWork& work) {
  return {.id = work.id,
          .title = work.title,
          .description = work.description,
          .author = work.author,
          .listed = work.listed,
          .at = work.at > 0 ? std::optional(work.at) : std::nullopt,
          .ticks = work.ticks,
          .starter = work.at == 0,
          .class_ = work.is_class,
          .yours = work.at > 0 && work.belongs_to(call.visitor),
          .has_pack = work.has_pack.value_or(false),
          .course = work.is_course};
}

std::vector<api::Work> answers_about(const Call& call, const std::vector<PublishedWork>& works) {
  std::vector<std::string> ids;
  std::vector<api::Work> answers;
  for (const PublishedWork& work : works) {
    ids.push_back(work.id);
    answers.push_back(answer_about(call, work));
  }
  auto likes = likes_of(call.site.rooms.store(), ids, call.visitor.player);
  for (api::Work& answer : answers) {
    answer.likes = likes[answer.id].count;
    answer.liked = likes[answer.id].has_own;
  }
  return answers;
}

// Makes `world` the start of a run with nobody in it, and gives the caller's best run of that.
// Throws a Refusal if they have not finished it.
FinishedRun prove_course(const Call& call, Snapshot& world) {
  Simulation simulation = simulation_of(std::move(world));
  simulation.part<Characters>().clear();
  simulation.apply(the_room, Restart{});
  world = snapshot_of(simulation);
  const Checksum key = key_of_course(simulation);
  return call.room->ask([&](Room& room) {
    const FinishedRun* best = room.referee().best_of(call.visitor.player, key);
    if (best == nullptr)
      throw Refusal{Refusal::conflict,
                    "a course is published once you have finished it, alone and just as it is"};
    return *best;
  });
}

Response publish(const Call& call, const JsonBody& body, bool as_class) {
  PublishedWork work{
      .id = "",
      .title = body.line("title").value_or(""),
      .description = body.line("description", max_work_description_bytes).value_or(""),
      .author = body.line("author", max_name_bytes).value_or(""),
      .maker = call.visitor.player,
      .listed = body.flag("listed").value_or(false)};
  if (is_blank(work.title)) throw Refusal{Refusal::invalid, "it needs a title"};
  WorkOrigin origin = call.room->ask([&](Room& room) {
    const Settings& settings = room.settings();
    WorkOrigin taken{id_of_room(call.room_name, settings),
                     lineage_from(call.room_name, settings, call.visitor)};
    if (as_class) taken.class_limits = settings_of_class(call.room_name, settings, call.visitor);
    return taken;
  });
  const bool of_the_past = body.find("checkpoint") != nullptr || body.find("ticks") != nullptr;
  const auto present = [&] {
    return simulation_of(call.room->ask([](Room& room) { return snapshot_of(room.simulation()); }));
  };
  Snapshot world = of_the_past ? anonymous_snapshot_of(requested_moment(call, body)->simulation())
                               : anonymous_snapshot_of(present());
  if (!as_class && !part_in<Course>(world.parts).plan.goals.empty())
    origin.first_run = prove_course(call, world);
  work = call.site.works.publish(std::move(work), std::move(world), origin, call.request.address);
  api::Work answer = answer_about(call, work);
  answer.yours = true;
  answer.owner_key.value = work.owner_key;
  return json_response(answer, 201);
}

Response cached(Response response) {
  response.cache_control = briefly_cached;
  return response;
}

Response picture(const Call& call, WorkFile file) {
  const std::string& id = call.parameters[0];
  return cached(find_starter(id) != nullptr ? starter_picture(call)
                                            : png_response(call.site.works.file(id, file)));
}

PublishedWork changeable_work(const Call& call) {
  PublishedWork work = call.site.works.get(call.parameters[0]);
  if (work.at == 0)
    throw Refusal{Refusal::forbidden, "a starter is built in, and cannot be changed"};
  return work;
}

WorkSearch search_in_query(const Call& call) {
  WorkSearch search{.text = query_field(call.request.target, "search"),
                    .skip = number_in_query(call, "skip", 0, INT32_MAX).value_or(0)};
  if (search.text.size() > max_title_bytes || !is_plain_text(search.text))
    throw Refusal{Refusal::invalid, "search must be one line, no longer than a title"};
  const std::string order = query_field(call.request.target, "order");
  if (!order.empty() && order != "new" && order != "liked")
    throw Refusal{Refusal::invalid, "order must be new or liked"};
  search.by_likes = order == "liked";
  return search;
}

// Works that were stored without their packs catch up a few at a time, as they are listed.
void find_out_packs(Works& all, std::vector<PublishedWork>& works) {
  int replays_left = 4;
  for (PublishedWork& work : works) {
    if (work.has_pack.has_value() || replays_left-- <= 0) continue;
    try {
      work.has_pack = !all.pack(work).empty();
    } catch (const Refusal&) {
      // One that is damaged, or has just been withdrawn, is still listed.
      ++replays_left;
    }
  }
}

Response works_response(const Call& call, std::vector<PublishedWork> works) {
  find_out_packs(call.site.works, works);
  std::vector<api::Work> list = answers_about(call, works);
  // The store has put its own in order, but knows nothing of those that are built in.
  if (search_in_query(call).by_likes) {
    std::stable_sort(list.begin(), list.end(),
                     [](const api::Work& a, const api::Work& b) { return a.likes > b.likes; });
  }
  return json_response(list);
}

}  // namespace

std::optional<api::Credit> credit_of(Site& site, const std::string& id) {
  if (id.empty()) return std::nullopt;
  const std::optional<PublishedWork> source = site.works.find(id);
  if (!source) {
    const std::optional<WorkCredit> kept = credit_of_erased_work(site.rooms.store(), id);
    if (!kept) return std::nullopt;
    return api::Credit{.id = std::nullopt, .title = kept->title, .author = kept->author};
  }
  // The address of an unlisted work is its maker's to give out.
  return api::Credit{.id = source->listed ? std::optional(source->id) : std::nullopt,
                     .title = source->title,
                     .author = source->author};
}

Response publish_work(const Call& call) {
  return publish(
      call,
      JsonBody(call.request, {"title", "description", "author", "listed", "checkpoint", "ticks"}),
      false);
}

Response begin_class(const Call& call) {
  return publish(call,
                 JsonBody(call.request, {"title", "description", "author", "checkpoint", "ticks"}),
                 true);
}

Response list_works(const Call& call) {
  WorkSearch search = search_in_query(call);
  const std::string shelf = query_field(call.request.target, "shelf");
  std::vector<PublishedWork> works;
  if (shelf == "starters") {
    works = Works::built_in_with(starters(), search.text);
  } else if (shelf == "courses") {
    if (search.skip == 0) works = Works::built_in_with(built_in_courses(), search.text);
    search.only_courses = true;
    if (call.site.options.gallery) {
      const std::vector<PublishedWork> listed = search_works(call.site.rooms.store(), search);
      works.insert(works.end(), listed.begin(), listed.end());
    }
  } else if (shelf == "mine" || shelf == "all") {
    if (shelf == "all" && !call.visitor.is_host)
      throw Refusal{Refusal::forbidden, "only the host can list every work"};
    search.only_listed = false;
    if (shelf == "mine") search.maker = call.visitor.player;
    works = search_works(call.site.rooms.store(), search);
  } else if (!shelf.empty()) {
    throw Refusal{Refusal::invalid, "shelf must be starters, courses, mine or all"};
  } else if (call.site.options.gallery) {
    works = search_works(call.site.rooms.store(), search);
  }
  return works_response(call, std::move(works));
}

// One browser may publish under several names, which this must not tie together.
Response list_works_of_maker(const Call& call) {
  const PublishedWork work = call.site.works.get(call.parameters[0]);
  WorkSearch search = search_in_query(call);
  search.maker = work.maker;
  search.author = work.author;
  std::vector<PublishedWork> works;
  if (call.site.options.gallery && !work.author.empty())
    works = search_works(call.site.rooms.store(), search);
  std::erase_if(works, [&](const PublishedWork& other) { return other.id == work.id; });
  return works_response(call, std::move(works));
}

Response list_works_of_room(const Call& call) {
  WorkSearch search = search_in_query(call);
  search.only_listed = false;
  search.source =
      call.room->ask([&](Room& room) { return id_of_room(call.room_name, room.settings()); });
  return works_response(call, search_works(call.site.rooms.store(), search));
}

Response get_work(const Call& call) {
  const PublishedWork work = call.site.works.get(call.parameters[0]);
  api::Work answer = answers_about(call, {work}).front();
  answer.remix_of.value.emplace(credit_of(call.site, work.remix_of));
  if (work.is_class) {
    std::optional<std::string>& copy = answer.your_copy.value.emplace();
    for (const Pupil& pupil : pupils_of(call.site.rooms.store(), work.id)) {
      if (pupil.player != call.visitor.player) continue;
      copy = pupil.room;
      answer.your_name.value = pupil.name;
    }
  }
  return json_response(answer);
}

Response work_replay(const Call& call) {
  return cached(file_response(call.site.works.file(call.parameters[0], WorkFile::replay)));
}
Response work_pack(const Call& call) {
  return cached({.body = call.site.works.pack(call.site.works.get(call.parameters[0]))});
}
Response work_thumbnail(const Call& call) { return picture(call, WorkFile::thumbnail); }
Response work_picture(const Call& call) { return picture(call, WorkFile::picture); }

Response remix_work(const Call& call) {
  const PublishedWork work = call.site.works.get(call.parameters[0]);
  if (work.is_class && !work.belongs_to(call.visitor))
    throw Refusal{Refusal::forbidden, "this is a class; join it instead"};
  const JsonBody body(call.request, {"ticks", "name"});
  const int64_t ticks = body.number("ticks", 0, max_wire_integer).value_or(0);
  const std::string name = body.line("name").value_or("");
  if (!name.empty() && (room_name(name) != name || is_guessable(name)))
    throw Refusal{Refusal::invalid,
                  "name must end in a hyphen and 14 random letters, as an unlisted room's does"};
  // The answer to an earlier try may have been lost.
  if (const auto made = name.empty() ? std::nullopt : call.site.rooms.store().room(name);
      made && is_owner(made->settings, call.visitor))
    return json_response(api::NewRoom{name, made->settings.owner_key});
  Settings settings;
  settings.title = work.title;
  settings.visibility = Visibility::unlisted;
  settings.lineage = call.site.works.lineage_of_remix(work);
  return create_room_for(call, std::move(settings), call.site.works.world(work.id, ticks), name,
                         work.is_class ? Opening::paused : opening_of(work.id));
}

Response change_work(const Call& call) {
  const PublishedWork work = changeable_work(call);
  if (!work.belongs_to(call.visitor))
    throw Refusal{Refusal::forbidden, "only its maker or the host can do that"};
  if (const std::optional<bool> listed = JsonBody(call.request, {"listed"}).flag("listed")) {
    if (*listed && work.is_class) throw Refusal{Refusal::conflict, "a class cannot be listed"};
    set_work_listed(call.site.rooms.store(), work.id, *listed);
  }
  return get_work(call);
}

Response withdraw_work(const Call& call) {
  const PublishedWork work = changeable_work(call);
  if (!call.site.works.may_withdraw(work, call.visitor)) {
    throw Refusal{
        Refusal::forbidden,
        "only its maker, the owner of the room that it came from or the host can do that"};
  }
  if (work.is_class) {
    call.site.classes.end(work.id);
    return {.status = 204};
  }
  // The host may be removing someone else's work for its very words, so those go too.
  Visitor as_anyone = call.visitor;
  as_anyone.is_host = false;
  std::optional<WorkCredit> credit;
  if (call.site.works.may_withdraw(work, as_anyone)) credit = WorkCredit{work.title, work.author};
  erase_work(call.site.rooms.store(), work.id, credit);
  return {.status = 204};
}

}  // namespace sandlot

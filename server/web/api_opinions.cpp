// The routes by which people like works and report them, and the host reads the reports.
#include "common/base/unicode.hpp"
#include "server/store/opinions.hpp"
#include "server/web/api.hpp"

namespace sandlot {
namespace {

void require_host(const Call& call) {
  if (!call.visitor.is_host) throw Refusal{Refusal::forbidden, "only the host can read reports"};
}

}  // namespace

Response like_work(const Call& call) {
  const PublishedWork work = call.site.works.get(call.parameters[0]);
  if (!call.visitor.has_secret)
    throw Refusal{Refusal::forbidden, "a like needs a player's secret in Sandlot-Key"};
  call.site.rooms.require_disk_for("a like");
  if (!put_like(call.site.rooms.store(), work.id, call.visitor))
    throw Refusal{Refusal::too_fast, "it has as many likes from your address as it can have"};
  return get_work(call);
}

Response unlike_work(const Call& call) {
  erase_like(call.site.rooms.store(), call.site.works.get(call.parameters[0]).id, call.visitor);
  return get_work(call);
}

Response report_work(const Call& call) {
  const PublishedWork work = call.site.works.get(call.parameters[0]);
  const std::string reason =
      JsonBody(call.request, {"reason"}).line("reason", max_work_description_bytes).value_or("");
  if (is_blank(reason)) throw Refusal{Refusal::invalid, "a report needs a reason"};
  call.site.rooms.require_disk_for("a report");
  put_report(call.site.rooms.store(), {work.id, reason, unix_now()}, call.visitor.address);
  return {.status = 204};
}

Response list_reports(const Call& call) {
  require_host(call);
  std::vector<api::Report> list;
  for (const Report& report : latest_reports(call.site.rooms.store())) {
    if (const std::optional<PublishedWork> work = call.site.works.find(report.work))
      list.push_back({work->id, work->title, report.reason, report.at});
  }
  return json_response(list);
}

Response dismiss_reports(const Call& call) {
  require_host(call);
  erase_reports(call.site.rooms.store(), call.site.works.get(call.parameters[0]).id);
  return {.status = 204};
}

}  // namespace sandlot

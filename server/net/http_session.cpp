#include "server/net/http_session.hpp"

#include <poll.h>

#include "server/net/forward.hpp"
#include "server/net/socket_session.hpp"
#include "server/web/routes.hpp"

namespace sandlot {
namespace {

// A node that has died keeps its rooms until their leases run out, and a request waits for that.
constexpr Micros max_search_us = 7'000'000;
constexpr Micros search_retry_us = 150'000;
constexpr Micros linger_us = 2'000'000;
constexpr Micros upload_retry_us = 20'000;
constexpr std::string_view node_header = "Sandlot-Node";
constexpr int misdirected = 421;

using Parser = http::request_parser<http::string_body>;

HttpResponse to_http(Response response) {
  HttpResponse message(static_cast<http::status>(response.status), 11, std::move(response.body));
  message.set(http::field::content_type, response.content_type);
  message.set(http::field::cache_control, response.cache_control);
  message.set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'");
  message.set("Referrer-Policy", "same-origin");
  message.set("X-Content-Type-Options", "nosniff");
  for (const auto& [name, value] : response.headers) message.set(name, value);
  return message;
}

// A header that comes several times is one list.
std::string list_in(const HttpRequest& message, std::string_view name) {
  std::string list;
  for (auto [field, end] = message.equal_range(name); field != end; ++field) {
    list += (list.empty() ? "" : ",") + std::string(field->value());
  }
  return list;
}

// A response's pieces, each fetched on a worker's thread.
class WorkerSource final : public BodySource {
 public:
  WorkerSource(std::function<std::string()> next_piece, const JobLane& lane,
               std::stop_source abandon, Workers& workers)
      : next_piece_(std::move(next_piece)),
        lane_{lane.effort, lane.key + " download"},
        abandon_(std::move(abandon)),
        workers_(workers) {}

  asio::awaitable<std::optional<std::string>> next() override {
    std::optional<std::string> piece;
    const std::function<void()> job = [&] {
      try {
        piece = next_piece_();
      } catch (...) {
        piece.reset();  // The status has been sent, so all that is left is to break off.
      }
    };
    const std::function<void()> meanwhile = [&] {
      if (workers_.called_off()) abandon_.request_stop();
    };
    co_await workers_.run(lane_, job, meanwhile);
    co_return piece;
  }

 private:
  std::function<std::string()> next_piece_;
  JobLane lane_;
  std::stop_source abandon_;
  Workers& workers_;
};

class HttpSession {
 public:
  HttpSession(Accepted accepted, Site& site, Workers& workers)
      : stream_(std::move(accepted.socket)),
        peer_(std::move(accepted.peer)),
        slot_(std::move(accepted.slot)),
        too_soon_(accepted.too_soon),
        site_(site),
        workers_(workers) {}

  asio::awaitable<void> run() {
    for (bool more = true; more;) more = co_await serve_request();
    if (stream_.socket().is_open()) co_await linger();
  }

 private:
  // Returns whether the connection is good for another.
  asio::awaitable<bool> serve_request() {
    Parser parser;
    parser.header_limit(max_request_header_bytes);
    parser.body_limit(std::numeric_limits<uint64_t>::max());
    stream_.expires_after(as_duration(
        slot_->within_limits() ? site_.limits().handshake_seconds * micros_per_second : linger_us));
    const auto [error, read] =
        co_await http::async_read_header(stream_, buffer_, parser, with_error);
    if (error == http::error::header_limit) {
      co_return co_await fail(431, "the request's headers are over 16 KiB");
    }
    if (error && error.category() == make_error_code(http::error::bad_method).category() &&
        error != http::error::end_of_stream && error != http::error::partial_message) {
      co_return co_await fail(400, "this is not an HTTP request: " + error.message());
    }
    if (error) co_return false;

    Request request = describe(parser.get());
    const bool upgrade = websocket::is_upgrade(parser.get()) && is_for_socket(site_, request);
    std::optional<Refusal> refusal = count_against(request.address, upgrade);
    // A full server is alive, and a proxy that took it for dead would drop all its players.
    if (refusal && parser.is_done() && is_health_check(site_, request)) {
      refusal.reset();
      parser.get().keep_alive(false);
    }
    std::shared_ptr<Uploads::Place> upload;
    if (!refusal && !parser.is_done()) {
      if (request.method == "PUT") refusal = co_await wait_to_upload(request.address, upload);
      if (!refusal) refusal = co_await read_body(parser, upload.get());
    }
    HttpRequest message = parser.release();
    if (upgrade) {
      co_await serve_socket(std::move(message), request, refusal);
      co_return false;
    }
    if (refusal) {
      const Response response = refuse(site_, *refusal);
      co_return co_await send_last(response);
    }

    request.body = std::move(message.body());
    Reply reply = co_await answer(message, request);
    std::exchange(request.body, {});
    request.shared.reset();
    upload.reset();
    co_return co_await send_reply(stream_, reply, message);
  }

  Request describe(const HttpRequest& message) {
    const Visitor node{.keys = {std::string(message[node_header])}};
    from_node_ = node.holds(node_key());
    const std::string hops = list_in(message, "X-Forwarded-For");
    const bool proxied = from_node_ || site_.options.proxies.trusts(peer_);
    const std::string_view host = message["X-Forwarded-Host"];
    return {.method = message.method() == http::verb::head ? "GET" : message.method_string(),
            .target = message.target(),
            .address = household_of(from_node_ ? hops : site_.options.proxies.client(peer_, hops)),
            .credentials = message["Sandlot-Key"].substr(0, max_credentials_bytes),
            .cookies = list_in(message, "Cookie"),
            .origin = message[http::field::origin],
            .host = std::string(
                proxied && !host.empty() ? host : std::string_view(message[http::field::host])),
            .original_target = message["X-Original-URI"],
            .by_https = message["X-Forwarded-Proto"].starts_with("https"),
            .browser_says_same_origin = message["Sec-Fetch-Site"] == "same-origin",
            .accepted_encodings = message[http::field::accept_encoding],
            .from_this_machine = (peer_.starts_with("127.") || peer_ == "::1") && hops.empty()};
  }

  std::string node_key() const {
    return site_.keyring().fingerprint("node " + site_.keyring().host_key);
  }

  // A proxy's connection counts against whomever it was last used for.
  std::optional<Refusal> count_against(const std::string& address, bool upgrade) {
    if (from_node_ || site_.options.proxies.trusts(peer_)) {
      slot_ = nullptr;
      slot_ = site_.connections.enter(address);
      // A node opens a connection for each request that it passes on, and has counted its client.
      if (from_node_) site_.new_connections.take(household_of(peer_), -1);
      too_soon_ = upgrade && !from_node_ && !site_.new_connections.take(address);
    }
    if (too_soon_)
      return Refusal{Refusal::too_fast, "your address is opening connections too fast"};
    if (slot_->over_address > 0)
      return Refusal{Refusal::too_fast, "your address has too many connections open"};
    if (slot_->over_total > 0)
      return Refusal{Refusal::unavailable, "this server has too many connections open"};
    return std::nullopt;
  }

  asio::awaitable<std::optional<Refusal>> wait_to_upload(const std::string& address,
                                                         std::shared_ptr<Uploads::Place>& place) {
    for (const Micros until = steady_now() + transfer_timeout_us; steady_now() < until;) {
      const Uploads::Answer answer = site_.uploads.enter(address);
      place = answer.place;
      if (place) co_return std::nullopt;
      if (!answer.worth_waiting || has_hung_up()) break;
      co_await pause(upload_retry_us);
    }
    co_return Refusal{Refusal::too_fast, "too many uploads are under way"};
  }

  asio::awaitable<std::optional<Refusal>> read_body(Parser& parser, Uploads::Place* upload) {
    const uint64_t most = upload ? megabytes(site_.limits().upload_mb) : max_json_body_bytes;
    const Refusal too_large{
        Refusal::too_large,
        upload ? "an upload is at most " + std::to_string(site_.limits().upload_mb) + " MB"
               : "the body is over 16 KiB"};
    if (parser.content_length().value_or(0) > most) co_return too_large;
    parser.body_limit(most);
    stream_.expires_after(as_duration(
        upload ? transfer_timeout_us : site_.limits().handshake_seconds * micros_per_second));
    if (beast::iequals(parser.get()[http::field::expect], "100-continue")) {
      constexpr std::string_view go_on = "HTTP/1.1 100 Continue\r\n\r\n";
      co_await asio::async_write(stream_, asio::buffer(go_on), with_error);
    }
    if (upload) buffer_.reserve(64 * size_t{1024});
    beast::error_code error;
    while (!error && !parser.is_done()) {
      std::tie(error, std::ignore) =
          co_await http::async_read_some(stream_, buffer_, parser, with_error);
      if (upload) upload->moved_at = steady_now();
    }
    if (upload) upload->arrived = true;
    buffer_.shrink_to_fit();
    if (error == http::error::body_limit) co_return too_large;
    if (error) co_return Refusal{Refusal::invalid, "the body did not arrive whole"};
    co_return std::nullopt;
  }

  // Marks a request for another node, which will believe the address and pass it no further.
  void mark_for_node(HttpRequest& message, const Request& request) const {
    message.set(node_header, node_key());
    message.set("X-Forwarded-For", request.address);
    message.set("X-Forwarded-Host", request.host);
    message.erase(http::field::expect);
  }

  bool has_hung_up() {
    pollfd socket{.fd = stream_.socket().native_handle(), .events = POLLRDHUP, .revents = 0};
    return poll(&socket, 1, 0) > 0;
  }

  // Has a worker call `attempt`. The answer is `refuse`'s instead if too many jobs are waiting.
  template <class Answer>
  asio::awaitable<std::variant<Answer, Elsewhere>> on_worker(
      const JobLane& lane, Request& request, Answer (*attempt)(Site&, const Request&),
      Answer (*refuse)(Site&, const Refusal&)) {
    abandon_ = {};
    request.abandoned = abandon_.get_token();
    std::variant<Answer, Elsewhere> result;
    const std::function<void()> job = [&] {
      try {
        result = attempt(site_, request);
      } catch (const Elsewhere& elsewhere) {
        result = elsewhere;
      }
    };
    const std::function<void()> meanwhile = [&] {
      if (workers_.called_off() || has_hung_up()) abandon_.request_stop();
    };
    if (!co_await workers_.run(lane, job, meanwhile)) {
      result = refuse(site_, {Refusal::unavailable, "too much is waiting to be done; try again"});
    }
    co_return result;
  }

  Reply reply_of(Response response, const JobLane& lane) {
    Reply reply;
    if (response.next_piece) {
      reply.source =
          std::make_unique<WorkerSource>(std::move(response.next_piece), lane, abandon_, workers_);
    }
    reply.memory = std::move(response.memory);
    reply.message = to_http(std::move(response));
    return reply;
  }

  asio::awaitable<Reply> answer(HttpRequest message, Request& request) {
    const JobLane lane = lane_of(site_, request);
    if (lane.effort == Effort::none) co_return reply_of(respond(site_, request), lane);
    if (lane.effort == Effort::filming) request.shared = site_.films.join(request.target);
    const Micros patience_us = is_export(lane.effort) ? node_export_us : node_answer_us;
    for (const Micros until = steady_now() + max_search_us; steady_now() < until;) {
      auto found = co_await on_worker(lane, request, respond, refuse);
      if (auto* response = std::get_if<Response>(&found))
        co_return reply_of(std::move(*response), lane);
      if (from_node_) co_return reply_of({.status = misdirected}, lane);
      mark_for_node(message, request);
      message.body() = request.body;
      std::optional<Reply> reply =
          co_await forward_request(std::get<Elsewhere>(found).node, message, patience_us);
      if (reply && reply->message.result_int() != misdirected) co_return std::move(*reply);
      co_await pause(search_retry_us);
    }
    co_return reply_of(refuse(site_, unreachable()), lane);
  }

  asio::awaitable<void> serve_socket(HttpRequest message, Request& request,
                                     std::optional<Refusal> refusal) {
    stream_.expires_never();
    const JobLane lane = lane_of(site_, request);
    std::optional<Admission> admission;
    for (const Micros until = steady_now() + max_search_us; !refusal && !admission;) {
      auto found = co_await on_worker(lane, request, admit_socket, refuse_socket);
      if (auto* here = std::get_if<Admission>(&found)) {
        admission = std::move(*here);
      } else if (from_node_) {
        co_await fail(misdirected, "another node has this room");
        co_return;
      } else {
        mark_for_node(message, request);
        const Micros idle_us = 2 * site_.limits().idle_seconds * micros_per_second;
        if (co_await forward_socket(std::get<Elsewhere>(found).node, message, stream_, idle_us)) {
          co_return;
        }
        if (steady_now() > until) refusal = unreachable();
        co_await pause(search_retry_us);
      }
    }
    start_socket_session(
        stream_.release_socket(), std::move(message),
        admission ? std::move(*admission) : refuse_socket(site_, refusal.value_or(unreachable())),
        request.address, std::move(slot_), site_);
  }

  static Refusal unreachable() {
    return {Refusal::unavailable, "the server that has this room does not answer"};
  }

  // Answers a fault in HTTP itself, and ends the connection. The Response is made here, since GCC
  // 12 destroys a struct twice if it is made within a co_await.
  asio::awaitable<bool> fail(int status, std::string reason) {
    const Response response{.status = status, .body = std::move(reason) + "\n"};
    co_return co_await send_last(response);
  }

  asio::awaitable<bool> send_last(const Response& response) {
    Reply reply = reply_of(response, {});
    HttpRequest closing;
    closing.keep_alive(false);
    co_return co_await send_reply(stream_, reply, closing);
  }

  // Reads what the client still sends. Closing with bytes unread would reset the connection, and
  // the client might never see the answer.
  asio::awaitable<void> linger() {
    beast::error_code error;
    stream_.socket().shutdown(Tcp::socket::shutdown_send, error);
    stream_.expires_after(as_duration(linger_us));
    buffer_.clear();
    while (!error) {
      std::tie(error, std::ignore) =
          co_await stream_.async_read_some(buffer_.prepare(16'384), with_error);
    }
  }

  beast::tcp_stream stream_;
  beast::flat_buffer buffer_;
  std::string peer_;
  bool from_node_ = false;
  ConcurrencyLimit::Slot slot_;
  bool too_soon_;
  std::stop_source abandon_;  // of the request that is being answered
  Site& site_;
  Workers& workers_;
};

}  // namespace

void start_http_session(Accepted accepted, Site& site, Workers& workers) {
  const auto strand = accepted.socket.get_executor();
  const auto session = std::make_shared<HttpSession>(std::move(accepted), site, workers);
  asio::co_spawn(strand, session->run(), [session](const std::exception_ptr&) {});
}

}  // namespace sandlot

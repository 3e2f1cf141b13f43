// The parts of a request that we read ourselves: forwarded addresses, credentials and room names.
#include "server/access/secrets.hpp"
#include "server/host/room_names.hpp"
#include "server/web/proxies.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace sandlot {

void fuzz(ByteView input) {
  const std::string_view text = as_text(input);
  const Proxies proxies({"10.0.0.0/8", "::1"});
  check(proxies.client("192.0.2.1", text) == "192.0.2.1");
  check(household_of(proxies.client("10.0.0.1", text)).find_first_not_of("0123456789abcdef.:") ==
        std::string::npos);
  check(!Keyring{"", "salt"}.visitor(text, "").is_host);
  check(room_name(name_for(text, true, 0)).has_value());
  try {
    Proxies({std::string(text)}).trusts("10.0.0.1");
  } catch (const std::runtime_error&) {
    // A refusal is a right answer.
  }
}

std::vector<Bytes> seed_inputs() {
  return {bytes_of("2001:db8::1%eth0, 192.0.2.1,10.1.2.3"), bytes_of("0123456789abcdef.dkey.okey"),
          bytes_of("10.0.0.0/8"), bytes_of("Zoë's Beach!")};
}

}  // namespace sandlot

#include "hosts/node/net/http_parser.hpp"

#include <algorithm>
#include <boost/beast/http/basic_parser.hpp>
#include <optional>

namespace glassloop {

namespace {

namespace beast = boost::beast;
namespace http = beast::http;
using Text = beast::string_view;
using Error = beast::error_code;

constexpr std::size_t longest_chunk_extension = 16'384;
// An unfinished line this long is not read again until it ends, which keeps a slow sender cheap.
constexpr std::size_t long_line = 1024;

template <bool requests>
class Parser final : public HttpParser {
 public:
  Parser(std::size_t largest_head, HttpLeniency leniency)
      : largest_head_(largest_head), leniency_(leniency) {
    restart();
  }

  void restart() override {
    reader_ = std::make_unique<Reader>(*this);
    unfinished_.clear();
    spelling_.reset();
    framing_ = {};
    part_ = HttpPart::start_line;
    begin_fields();
  }

  [[nodiscard]] bool ends_with_stream() const override {
    return part_ == HttpPart::body && reader_->need_eof();
  }

  [[nodiscard]] const Message& message() const override { return message_; }

  Step parse(std::string_view input) override {
    if (reader_->is_done() && !message_.fault) restart();
    std::size_t used = 0;
    while (!message_.fault && (used < input.size() || (spelling_ && unfinished_ == "\r\n"))) {
      const bool in_head = !reader_->is_header_done();
      body_ = {};
      used += feed(input.substr(used));
      message_.complete = reader_->is_done();
      if (message_.fault) break;
      if (in_head && reader_->is_header_done()) return finish_head(used);
      if (!body_.empty()) return {Found::body, used, body_};
      if (message_.complete) return {Found::end, used};
    }
    return {message_.fault ? Found::fault : Found::nothing, used};
  }

 private:
  class Reader final : public http::basic_parser<requests> {
   public:
    explicit Reader(Parser& owner) : owner_(&owner) {
      this->header_limit(UINT32_MAX - 2);
      this->body_limit(boost::none);
    }

   private:
    void on_request_impl(http::verb, Text method, Text target, int version, Error& error) override {
      const auto* const known = std::ranges::find(http_methods, std::string_view(method));
      if (known == http_methods.end() || target_fault(method, target)) {
        error = http::error::bad_target;
      } else {
        owner_->start(static_cast<int>(known - http_methods.begin()), target, version, error);
      }
    }
    void on_response_impl(int status, Text reason, int version, Error& error) override {
      owner_->start(status, reason, version, error);
    }
    void on_field_impl(http::field, Text name, Text value, Error& error) override {
      owner_->field(name, value, error);
    }
    void on_trailer_field_impl(http::field, Text name, Text value, Error& error) override {
      owner_->field(name, value, error);
    }
    void on_header_impl(Error&) override {}
    void on_body_init_impl(const boost::optional<std::uint64_t>&, Error&) override {}
    std::size_t on_body_impl(Text body, Error&) override {
      owner_->body_ = body;
      return body.size();
    }
    void on_chunk_header_impl(std::uint64_t size, Text extension, Error& error) override {
      owner_->chunk(size, extension, error);
    }
    std::size_t on_chunk_body_impl(std::uint64_t left, Text body, Error& error) override {
      if (left == body.size()) owner_->part_ = HttpPart::next_chunk;
      return on_body_impl(body, error);
    }
    void on_finish_impl(Error&) override {}

    Parser* owner_;
  };

  // Beast takes whole lines only, so the start of one is kept until the rest has come.
  std::size_t feed(std::string_view input) {
    const std::size_t kept = unfinished_.size();
    if (kept > 0) unfinished_ += input;
    const std::string_view text = kept > 0 ? unfinished_ : input;
    const bool waits = (kept > long_line || (is_chunk_line(part_) && text.size() > long_line)) &&
                       !text.substr(std::max<std::size_t>(kept, 4) - 2).contains('\n');
    Error error = http::error::need_more;
    const std::size_t taken = waits ? 0 : reader_->put({text.data(), text.size()}, error);
    const std::string_view rest = text.substr(taken);
    const auto used_up_to = [&](std::size_t end) { return std::max(taken + end, kept) - kept; };
    if (!error) {
      unfinished_.clear();
      return used_up_to(0);
    }

    // Beast steps over the blank line that ends a head even when it is wrong.
    if (error == http::error::bad_line_ending && taken > 0 && text[taken - 1] != '\n')
      message_.fault = {"HPE_STRICT", "Expected LF after headers"};
    const std::size_t line_end = rest.find('\n', part_ == HttpPart::next_chunk ? 2 : 0);
    const bool stuck =
        (error != http::error::need_more || line_end == 0) && line_end != std::string_view::npos;
    if (stuck && !message_.fault && !spelling_ && !is_chunk_line(part_)) {
      spelling_ = respell(requests, part_, framing_, leniency_, rest.substr(0, line_end));
      if (spelling_) {
        // Beast may have looked past the line, at what was kept.
        const std::size_t used = used_up_to(line_end + 1);
        unfinished_ =
            spelling_->line + std::string(text.substr(0, kept + used).substr(taken + line_end + 1));
        return used;
      }
    }
    const bool may_be_mended =
        leniency_ != HttpLeniency::none && !stuck && !is_chunk_line(part_) &&
        (part_ != HttpPart::start_line || line_end != std::string_view::npos);
    if (!message_.fault && !waits && !may_be_mended)
      message_.fault = find_fault(requests, part_, framing_, rest);
    if (!message_.fault && stuck) message_.fault = {"HPE_STRICT", "Malformed message"};
    if (message_.fault) return std::min(used_up_to(message_.fault.offset), input.size());
    message_.fault = overflow(rest);
    unfinished_ = std::string(rest);
    return input.size();
  }

  [[nodiscard]] HttpFault overflow(std::string_view rest) const {
    const std::size_t punctuation = part_ == HttpPart::start_line ? 24 : 2;
    if (is_chunk_line(part_))
      return rest.size() > longest_chunk_extension + 24 ? extension_overflow : HttpFault{};
    return message_.text.size() + rest.size() >= largest_head_ + punctuation ? head_overflow
                                                                             : HttpFault{};
  }

  void begin_fields() {
    message_.text.clear();
    message_.ends.clear();
  }

  void keep(std::string_view text, Error& error) {
    message_.text += text;
    message_.ends.push_back(static_cast<std::uint32_t>(message_.text.size()));
    if (message_.text.size() < largest_head_) return;
    message_.fault = head_overflow;
    error = http::error::header_limit;
  }

  void start(int method_or_status, std::string_view text, int version, Error& error) {
    message_.method_or_status = method_or_status;
    message_.version = spelling_ ? spelling_->version : version;
    keep(spelling_ ? spelling_->text : text, error);
    spelling_.reset();
    part_ = HttpPart::first_field;
  }

  void field(std::string_view name, std::string_view value, Error& error) {
    // Beast has looked past the end of the line, for a value that is folded onto the next.
    const char* end = std::to_address(name.end());
    while (*end++ != '\n') {
    }
    HttpFraming framing = framing_;
    const bool folded = (*end == ' ' || *end == '\t') && leniency_ != HttpLeniency::head;
    if (folded || framing.add(requests, name, value)) {
      error = http::error::bad_value;
      return;
    }
    framing_ = framing;
    part_ = HttpPart::field;
    keep(name, error);
    keep(spelling_ ? spelling_->text : value, error);
    spelling_.reset();
  }

  void chunk(std::uint64_t size, std::string_view extension, Error& error) {
    if (extension.size() > longest_chunk_extension + 2) message_.fault = extension_overflow;
    if (message_.fault || extension_fault(extension)) {
      error = http::error::bad_chunk_extension;
      return;
    }
    part_ = size == 0 ? HttpPart::field : HttpPart::body;
    begin_fields();
  }

  Step finish_head(std::size_t used) {
    spelling_.reset();
    const bool tunnel =
        requests &&
        http_methods.at(static_cast<std::size_t>(message_.method_or_status)) == "CONNECT";
    message_.upgrade = tunnel || (reader_->upgrade() && framing_.has_upgrade &&
                                  (requests || message_.method_or_status == 101));
    message_.keep_alive = reader_->keep_alive();
    part_ = reader_->chunked() ? HttpPart::first_chunk : HttpPart::body;
    // Beast would take its body for the next request.
    const bool unframed = requests && framing_.has_encoding && !framing_.chunked && !tunnel;
    if (unframed || ((requests || !reader_->is_done()) && framing_.chunked != reader_->chunked())) {
      message_.complete = false;
      message_.fault = {"HPE_INVALID_TRANSFER_ENCODING", "Request has invalid `Transfer-Encoding`"};
    }
    return {Found::head, used};
  }

  std::size_t largest_head_;
  HttpLeniency leniency_;
  std::unique_ptr<Reader> reader_;
  std::string unfinished_;
  std::optional<HttpSpelling> spelling_;  // of the line that Beast is about to read
  HttpPart part_ = HttpPart::start_line;
  HttpFraming framing_;
  Message message_;
  std::string_view body_;
};

}  // namespace

std::unique_ptr<HttpParser> HttpParser::make(bool requests, std::size_t largest_head,
                                             HttpLeniency leniency) {
  if (requests) return std::make_unique<Parser<true>>(largest_head, leniency);
  return std::make_unique<Parser<false>>(largest_head, leniency);
}

}  // namespace glassloop

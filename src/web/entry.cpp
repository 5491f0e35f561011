// The one function that the page's worker calls.

#include "fieldstone/scheduler.h"
#include "web/page.h"

/// See `Page::answer`. The text stays valid until the next call.
extern "C" const char* fieldstone_answer(const char* name, const char* arguments) {
    static auto* const page = [] {
        fieldstone::use_no_threads();
        return new fieldstone::web::Page;
    }();
    static std::string reply;
    reply = page->answer(name, arguments);
    return reply.c_str();
}

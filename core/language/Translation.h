#pragma once

#include <libintl.h>

#include <clocale>
#include <cstdlib>
#include <format>
#include <string>
#include <tuple>

// Words for people, through gettext. They stay English until a program calls `useTranslations`.
namespace cathlens {

inline constexpr const char* textDomain = "cathlens";
/// Names the folder that holds LANGUAGE/LC_MESSAGES/cathlens.mo. The window passes it on to its helpers.
inline constexpr const char* translationsVariable = "CATHLENS_TRANSLATIONS";

/// Call it before any thread starts.
inline void useTranslations() {
    if (const char* folder = std::getenv(translationsVariable)) {  // NOLINT(concurrency-mt-unsafe): as above.
        std::ignore = std::setlocale(LC_MESSAGES, "");             // NOLINT(concurrency-mt-unsafe): as above.
        bindtextdomain(textDomain, folder);
        bind_textdomain_codeset(textDomain, "UTF-8");
    }
}

/// Puts a constant in the translators' template. It is translated where it is shown.
constexpr const char* translatable(const char* text) {
    return text;
}

inline const char* translated(const char* text) {
    return *text == '\0' ? text : dgettext(textDomain, text);  // The empty text's entry is the catalogue's header.
}

inline std::string translated(std::string_view text) {
    return translated(std::string(text).c_str());
}

/// Falls back to `english` when a translator has mistyped a placeholder.
inline std::string filledIn(std::string_view translation, std::string_view english, std::format_args values) {
    try {
        return std::vformat(translation, values);
    } catch (const std::format_error&) {
        return std::vformat(english, values);
    }
}

/// As std::format.
template <typename First, typename... Rest>
std::string translated(std::format_string<const First&, const Rest&...> text, const First& first, const Rest&... rest) {
    return filledIn(translated(text.get()), text.get(), std::make_format_args(first, rest...));
}

/// The same, in the form that the language has for `count`.
template <typename... Values>
std::string counted(const char* one, const char* several, size_t count, const Values&... values) {
    return filledIn(dngettext(textDomain, one, several, count), count == 1 ? one : several,
                    std::make_format_args(values...));
}

}  // namespace cathlens

#include "support/files.hpp"
#include "bindings/document.hpp"
#include "support/names.hpp"

namespace takt::bindings {
namespace {

namespace fs = std::filesystem;

template <class Work>
Error error_of(Work work) {
  try {
    work();
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return std::nullopt;
}

bool everything(std::string_view /*context*/, std::string_view /*action*/) { return true; }

Action find(const Actions& actions, std::string_view context, std::string_view action) {
  return actions.find(std::string(context).append(".").append(action));
}

void check_fit(const Actions& actions, const Document& document) {
  for (const Entry& entry : document.entries) {
    const Action action = find(actions, entry.context, entry.action);
    if (!action) {
      std::vector<std::string> names;
      for (const Action each : actions.all()) {
        names.push_back(std::string(actions.context(each)).append(".").append(actions.name(each)));
      }
      throw FileError(entry.place,
                      detail::unknown_name(entry.context + "." + entry.action, "an action", names));
    }
    for (std::size_t i = 0; i < entry.binding_places.size(); ++i) {
      if (const auto misfit = actions.misfit(action, (*entry.bindings)[i]))
        throw FileError(entry.binding_places[i], *misfit);
    }
  }
}

// A binding may have fitted its action in an earlier version of the game. It is left out, and an
// action that loses all of its own has the game's again.
Document read_overrides(const Actions& actions, const fs::path& file, bool names_misfits) {
  if (!fs::exists(file)) return {};
  Document document = Document::read(file, [&](std::string_view context, std::string_view action) {
    return static_cast<bool>(find(actions, context, action));
  });
  for (Entry& entry : document.entries) {
    if (!entry.bindings || entry.bindings->empty()) continue;
    std::vector<Binding> fitting;
    for (std::size_t i = 0; i < entry.bindings->size(); ++i) {
      const Binding& binding = (*entry.bindings)[i];
      const auto misfit = actions.misfit(find(actions, entry.context, entry.action), binding);
      if (!misfit) fitting.push_back(binding);
      if (misfit && names_misfits)
        actions.log(FileError(entry.binding_places[i], *misfit + "; it is left out").what());
    }
    entry.bindings = fitting.empty() ? std::nullopt : std::optional(std::move(fitting));
  }
  return document;
}

ActionSettings settings_of(const Actions& actions, Action action, const Entry& entry) {
  ActionSettings settings = actions.default_settings(action);
  for (const auto& [field, value] : entry.settings) field->set(settings, value);
  return settings;
}

void replace_file(const fs::path& file, const std::string& text) {
  if (const Error cause = detail::replace_file(file, text))
    throw FileError(detail::name_of(file) +
                    ": the file cannot be written, and is as it was: " + *cause);
}

}  // namespace

Error load_defaults(Actions& actions, const fs::path& file, int player) {
  return error_of([&] {
    const Document document = Document::read(file, everything);
    check_fit(actions, document);
    for (const Entry& entry : document.entries) {
      const Action action = find(actions, entry.context, entry.action);
      if (entry.bindings) actions.player(player).set_default_bindings(action, *entry.bindings);
      actions.configure(action, settings_of(actions, action, entry));
    }
    if (document.timing_scale)
      actions.player(player).set_default_timing_scale(*document.timing_scale);
  });
}

Error load_overrides(Actions& actions, const fs::path& file, int player) {
  return error_of([&] {
    const Document document = read_overrides(actions, file, true);
    PlayerActions& own = actions.player(player);
    own.reset_all();
    for (const Entry& entry : document.entries) {
      const Action action = find(actions, entry.context, entry.action);
      if (entry.bindings) own.override_bindings(action, *entry.bindings);
      own.override_settings(action, settings_of(actions, action, entry));
    }
    own.set_timing_scale(document.timing_scale.value_or(own.default_timing_scale()));
  });
}

Error save_overrides(Actions& actions, const fs::path& file, int player) {
  return error_of([&] {
    const PlayerActions& own = actions.player(player);
    Document document{
        .entries = {}, .timing_scale = {}, .unread = read_overrides(actions, file, false).unread};
    if (own.timing_scale() != own.default_timing_scale())
      document.timing_scale = own.timing_scale();
    for (const Action action : actions.all()) {
      Entry entry;
      entry.context = actions.context(action);
      entry.action = actions.name(action);
      if (own.has_overridden_bindings(action))
        entry.bindings.emplace(own.bindings(action).begin(), own.bindings(action).end());
      for (const SettingField& field : setting_fields()) {
        const double value = field.get(own.settings(action));
        if (value != field.get(actions.default_settings(action))) entry.settings[&field] = value;
      }
      document.entries.push_back(std::move(entry));
    }
    replace_file(file, document.to_text());
  });
}

Checked check(const fs::path& file) {
  Checked checked;
  checked.error = error_of([&] {
    Document document = Document::read(file, everything);
    for (Entry& entry : document.entries) {
      for (std::string* name : {&entry.context, &entry.action}) {
        for (char& letter : *name)
          letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter | 0x20) : letter;
      }
    }
    checked.canonical = document.to_text();
  });
  return checked;
}

}  // namespace takt::bindings

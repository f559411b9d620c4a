#pragma once

// Structs with named fields, and tuples. A part of walk.hpp.

#include "takt/state/archive.hpp"

namespace takt::detail {

template <class P, class... Values>
TAKT_HOT void walk_each(const P& pass, Values&... values);

/// Calls `visit(index)` with the one constant of `Each` that equals `wanted`.
template <class Visit, std::size_t... Each>
void with_index([[maybe_unused]] std::size_t wanted, std::index_sequence<Each...> /*all*/,
                [[maybe_unused]] Visit visit) {
  ((wanted == Each ? visit(std::integral_constant<std::size_t, Each>{}) : void()), ...);
}

/// Walks the values up to the first that fails, and gives that one's number.
template <class P, class... Values>
TAKT_HOT std::size_t walk_until_failure(const P& pass, const std::tuple<Values&...>& values) {
  std::size_t done = 0;
  std::apply(
      [&](auto&... each)
          TAKT_HOT_LAMBDA { (void)((walk(pass, each), !pass.has_failed() && ++done > 0) && ...); },
      values);
  return done;
}

/// The same in the order in which they were saved.
template <class... Fields>
TAKT_COLD std::size_t read_by_plan(const ReadPass& pass, const FieldPlan& plan,
                                   std::tuple<Fields&...> fields) {
  for (const std::size_t target : plan.targets) {
    if (target == FieldPlan::gone) pass.medium.skip();
    with_index(target, std::index_sequence_for<Fields...>{},
               [&](auto index) { walk(pass, std::get<index>(fields)); });
    if (pass.has_failed()) return target;
  }
  return 0;
}

/// Gives the plan that the fields were read by, unless they were saved as they are now.
template <class... Fields>
TAKT_HOT const FieldPlan* read_record(const ReadPass& pass, FieldNames names,
                                      const std::tuple<Fields&...>& fields) {
  Medium& medium = pass.medium;
  // A type that had a `serialize` has saved its values in order, or through `TAKT_NAMED`.
  const bool was_serialized = medium.shapes && medium.take_if(ValueTag::Sequence);
  const bool has_names =
      medium.shapes &&
      (medium.take_if(ValueTag::Named) ||
       (!was_serialized && (medium.take_if(ValueTag::Record) || medium.expect(ValueTag::Record))));
  const FieldPlan* plan = has_names ? medium.take_record(names) : nullptr;
  if (pass.has_failed()) return nullptr;

  const std::size_t last =
      plan ? read_by_plan(pass, *plan, fields) : walk_until_failure(pass, fields);
  if (pass.has_failed()) return medium.blame_field(names, last), nullptr;
  if (was_serialized) medium.leave_sequence(nullptr);
  return plan;
}

template <class P, class... Fields>
TAKT_HOT const FieldPlan* walk_record(const P& pass, ValueTag tag, FieldNames names,
                                      const std::tuple<Fields&...>& fields) {
  const FieldPlan* plan = nullptr;
  if (std::uint8_t zero = 0; sizeof...(Fields) == 0 && !pass.medium.shapes)
    walk(pass, zero);  // every item of a list takes a byte
  if constexpr (P::kind == Pass::Read || P::kind == Pass::Write) {
    pass.medium.enter();
    if constexpr (P::loads) {
      plan = read_record(pass, names, fields);
    } else if (!pass.has_failed()) {
      if (pass.medium.shapes) pass.medium.put_record(tag, names.list);
      const std::size_t last = walk_until_failure(pass, fields);
      if (pass.has_failed()) pass.medium.blame_field(names, last);
    }
    pass.close();
  } else {
    std::apply([&](auto&... each) { walk_each(pass, each...); }, fields);
  }
  return plan;
}

/// Gives `value` the state of `fresh`, which is new. A helper that the game has given a clock has
/// no default to go back to, so a value with one stays as it is.
template <class T>
TAKT_COLD void take_default(const ReadPass& pass, T& value, T& fresh) {
  Scene& scene = *pass.medium.scene;
  const Scene of_load = scene;
  scene.version = scene.own_version;
  scene.is_default = true;
  Bytes bytes;
  Archive copy(Pass::Copy, bytes, 0, &scene);
  copy(fresh);
  Archive restore(Pass::Restore, bytes, &scene);
  restore.medium.undo = pass.medium.undo;
  if (!copy.error()) restore(value);
  scene = of_load;
}

template <class T>
std::shared_ptr<void> make_new() {
  return std::make_shared<T>();
}

template <class T>
TAKT_COLD void take_defaults(const ReadPass& pass, T& value, const FieldPlan& plan) {
  if (plan.missing.empty()) return;
  T* fresh = pass.enclosing ? pass.enclosing->default_of(value) : nullptr;
  std::shared_ptr<void> own;
  if constexpr (HasDefault<T>) {
    if (!fresh) fresh = static_cast<T*>((own = make_new<T>()).get());
  }
  if (!fresh) return;
  const auto fields = FieldAccess::fields(value);
  const auto defaults = FieldAccess::fields(*fresh);
  for (const std::size_t missing : plan.missing) {
    with_index(missing, std::make_index_sequence<std::tuple_size_v<FieldsOf<T>>>{},
               [&](auto i) { take_default(pass, std::get<i>(fields), std::get<i>(defaults)); });
  }
}

/// Whether its parts lie in it, at the same places in every object.
template <class T>
concept HoldsInPlace = UsesFields<T> || ArrayOf<T>::size >
0;
template <class Fields>
inline constexpr bool any_holds_in_place = false;
template <class... Fields>
inline constexpr bool any_holds_in_place<std::tuple<Fields&...>> = (HoldsInPlace<Fields> || ...);

template <class P, class T>
void walk_fields(const P& pass, T& value) {
  require_own_fields<T>();
  if constexpr (P::kind == Pass::Read && HasDefault<T> && any_holds_in_place<FieldsOf<T>>) {
    if (!pass.enclosing) {
      Enclosing enclosing{std::addressof(value), sizeof(T), make_new<T>};
      return walk_fields(ReadPass{{pass.archive}, &enclosing}, value);
    }
  }
  [[maybe_unused]] const FieldPlan* plan =
      walk_record(pass, ValueTag::Record, FieldAccess::names<T>(), FieldAccess::fields(value));
  if constexpr (P::kind == Pass::Read) {
    if (plan) take_defaults(pass, value, *plan);
  }
  if constexpr (P::kind == Pass::Read && std::is_same_v<T, Ticks>) {
    if (!pass.archive.require(value.is_in_range(), "a time is out of range")) value = {};
  }
}

template <class P, class Tuple>
void walk_tuple(const P& pass, Tuple& tuple) {
  constexpr std::size_t size = std::tuple_size_v<Tuple>;
  if (pass.open_array(size) != size) pass.medium.refuse("it has fewer items than the game's tuple");
  if (!pass.has_failed()) {
    const std::size_t last = walk_until_failure(
        pass, std::apply([](auto&... each) { return std::tie(each...); }, tuple));
    if (pass.has_failed()) pass.medium.blame_item(last);
  }
  pass.close();
}

}  // namespace takt::detail

// The part of an archive that reads and writes a saved game's values, which carry their types.

#include "state/typed_values.hpp"

#include <charconv>
#include <cmath>

#include "state/shapes.hpp"

namespace takt::detail {
namespace {

const char* description_of(ValueTag tag) {
  // By tag.
  constexpr std::array names{"nothing",  "an optional",
                             "a bool",   "a bool",
                             "a number", "a number",
                             "a text",   "bytes",
                             "a list",   "a set",
                             "a map",    "a struct",
                             "a struct", "a duration or the values of a serialize",
                             "",         "a variant"};
  const auto number = static_cast<std::size_t>(tag);
  return number < names.size()              ? names[number]
         : number < 0x30 && number % 16 < 9 ? "a number"
                                            : "an unknown value";
}

/// False if it has no such value.
bool make_whole(SavedNumber& number) {
  const double real = number.real;
  if (!(real >= -0x1p63 && real < 0x1p64) || std::trunc(real) != real) return false;
  number.kind = real < 0 ? SavedNumber::Kind::Negative : SavedNumber::Kind::Unsigned;
  number.bits = real < 0 ? static_cast<std::uint64_t>(static_cast<std::int64_t>(real))
                         : static_cast<std::uint64_t>(real);
  return true;
}

}  // namespace

std::string SavedNumber::text() const {
  std::array<char, 32> text{};
  const auto of = [&](auto value) {
    return std::string(text.data(), std::to_chars(text.data(), &text.back(), value).ptr);
  };
  if (is_whole()) return kind == Kind::Negative ? of(static_cast<std::int64_t>(bits)) : of(bits);
  return kind == Kind::Float ? of(static_cast<float>(real)) : of(real);
}

std::optional<SavedNumber> take_number(Medium& medium) {
  SavedNumber number;
  bool is_negative = false;
  if (medium.take_if_integer(number.bits, is_negative) || medium.take_if(ValueTag::No))
    return SavedNumber{is_negative ? SavedNumber::Kind::Negative : number.kind, number.bits};
  if (medium.take_if(ValueTag::Yes)) return SavedNumber{.bits = 1};
  const bool is_float = medium.take_if(ValueTag::Float);
  if (!is_float && !medium.take_if(ValueTag::Double)) return std::nullopt;
  const std::uint8_t* bytes = medium.take(is_float ? 4 : 8);
  if (!bytes) return std::nullopt;
  number.kind = is_float ? SavedNumber::Kind::Float : SavedNumber::Kind::Double;
  number.real = is_float ? double{get_little<float>(bytes)} : get_little<double>(bytes);
  return number;
}

void Medium::refuse_next(ValueTag wanted) {
  if (left() == 0 || take_if(ValueTag::End)) return refuse("it has less than the game reads");
  refuse(std::string("it has ")
             .append(description_of(static_cast<ValueTag>(*next)))
             .append(" where the game has ")
             .append(description_of(wanted)));
}

std::pair<std::uint64_t, bool> Medium::take_whole_real() {
  std::optional<SavedNumber> number = take_number(*this);
  if (!number) return refuse_next(ValueTag::Unsigned), std::pair(0, false);
  if (!make_whole(*number))
    refuse(number->text().append(" is no whole number in the game's range"));
  return {number->bits, number->kind == SavedNumber::Kind::Negative};
}

// A double is rounded to a float, but a whole number must come out exactly.
double Medium::take_real(bool is_float) {
  const std::optional<SavedNumber> number = take_number(*this);
  if (!number) return refuse_next(ValueTag::Float), 0;
  SavedNumber converted = *number;
  if (number->is_whole()) {
    converted.real = number->kind == SavedNumber::Kind::Negative
                         ? static_cast<double>(static_cast<std::int64_t>(number->bits))
                         : static_cast<double>(number->bits);
    if (is_float) converted.real = static_cast<float>(converted.real);
  }
  const bool fits = number->is_whole()
                        ? make_whole(converted) && converted.bits == number->bits
                        : !is_float || !std::isfinite(number->real) ||
                              std::abs(number->real) <= std::numeric_limits<float>::max();
  if (!fits) return refuse(number->text().append(" does not fit the game's kind of number")), 0;
  return converted.real;
}

void Medium::skip() {
  while (take_if(ValueTag::Something)) {
  }
  if (take_if(ValueTag::Nothing) || take_number(*this)) return;
  if (take_if(ValueTag::Text) || take_if(ValueTag::Blob)) return void(take(take_count()));

  enter();
  std::size_t values = 0;
  if (take_if(ValueTag::List) || take_if(ValueTag::Set)) {
    values = take_count();
  } else if (take_if(ValueTag::Map)) {
    values = 2 * take_count();
  } else if (take_if(ValueTag::Record) || take_if(ValueTag::Named)) {
    const std::size_t shape = take_shape();
    values = error ? 0 : static_cast<Shapes*>(shapes)->names(shape).size();
  } else if (take_if(ValueTag::Choice)) {
    take_whole();
    values = 1;
  } else if (take_if(ValueTag::Sequence)) {
    while (!error && !take_if(ValueTag::End)) skip();
  } else {
    refuse(left() == 0 ? "it ends too soon" : "a value is not valid");
  }
  for (; values > 0 && !error; --values) skip();
  --depth;
}

std::size_t Medium::add_shape(const char* names) {
  return static_cast<Shapes*>(shapes)->find_or_add(names);
}

const FieldPlan* Medium::plan_for(std::size_t shape, FieldNames names) {
  return error ? nullptr : static_cast<Shapes*>(shapes)->plan(shape, names, *this);
}

std::uint8_t* Medium::cut_to_one_value() {
  std::uint8_t* const start = next;
  skip();
  return error ? nullptr : std::exchange(end, std::exchange(next, start));
}

}  // namespace takt::detail

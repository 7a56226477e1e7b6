#pragma once

#include "lang/check/part.h"

namespace mote::lang {

class Atoms;
class Constants;
class Definitions;
class Fields;
class Reports;
class Walker;

// The fields that are set once, to a constant, and go into the Scope and not into its code.
class Settings : Part {
 public:
  Settings(const Part& base, Atoms& atoms, Reports& reports, Definitions& definitions, Fields& fields,
           Walker& walker, Constants& constants)
      : Part(base),
        atoms_(atoms),
        reports_(reports),
        definitions_(definitions),
        fields_(fields),
        walker_(walker),
        constants_(constants) {}

  std::optional<Field> constant_field_set_by(const Syntax& statement) const;
  void set_constant_fields(OpenScope& open, const Syntax& block);
  // Whether the statement sets a constant field of a group. Only the statements before it can tell, since one
  // of them may have made the group's name the user's own.
  bool set_group_constant(OpenScope& open, const Syntax& statement);
  void apply_group_constants(OpenScope& open);

 private:
  void name_image(Image& image, const GroupConstant& constant);
  std::pair<int32_t, int32_t> whole_pair(const GroupConstant& constant, int32_t least, int32_t most);

  Atoms& atoms_;
  Reports& reports_;
  Definitions& definitions_;
  Fields& fields_;
  Walker& walker_;
  Constants& constants_;
};

}  // namespace mote::lang

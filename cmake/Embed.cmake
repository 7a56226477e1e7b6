# Writes OUTPUT, a C++ file whose FUNCTION returns the .mote files of FOLDER in name order.
file(GLOB files RELATIVE ${FOLDER} ${FOLDER}/*.mote)
list(SORT files)
list(LENGTH files count)
set(rows "")
foreach(name IN LISTS files)
  file(READ ${FOLDER}/${name} hex HEX)
  string(LENGTH "${hex}" digits)
  math(EXPR bytes "${digits} / 2")
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND rows "    {\"${name}\", {\"${escaped}\", ${bytes}}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include <array>\n\n#include \"lang/embedded.h\"\n
namespace mote::lang {
std::span<const EmbeddedFile> ${FUNCTION}() {
  static constexpr std::array<EmbeddedFile, ${count}> files{{\n${rows}  }};
  return files;
}
}\n")

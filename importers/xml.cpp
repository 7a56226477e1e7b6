// pugixml neither recurses nor expands a document's own entities, so no file can make it run away.
#include <pugixml.hpp>

#include "base/ascii.h"
#include "importers/settings.h"

namespace mote::importers {

namespace {

Place place_of(pugi::xml_node element) {
  const ptrdiff_t offset = element.offset_debug();
  return offset < 0 ? Place{} : Place{static_cast<size_t>(offset), std::string_view(element.name()).size()};
}

pugi::xml_node parse_root(std::string_view text, const std::string& name, pugi::xml_document& document,
                          Report& report) {
  const pugi::xml_parse_result parsed =
      document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (parsed.status == pugi::status_out_of_memory) throw std::bad_alloc();
  if (!parsed) {
    report.refuse({static_cast<size_t>(parsed.offset), 1},
                  "this is not whole XML: " + lower_case(parsed.description()), "export it again");
  }
  const pugi::xml_node root = document.document_element();
  if (root.name() != name)
    report.refuse(place_of(root), "this is not a Particle Designer file", "one starts with `<" + name + ">`");
  return root;
}

pugi::xml_node element_from(pugi::xml_node node) {
  while (!node.empty() && node.type() != pugi::node_element) node = node.next_sibling();
  return node;
}

// `<gravity x="1">` is a .plist's `gravityx`.
std::string plist_name(const std::string& element, const std::string& attribute) {
  if (element == "texture" && attribute == "name") return "textureFileName";
  if (element == "texture" && attribute == "data") return "textureImageData";
  return attribute == "value" ? element : element + attribute;
}

std::string plist_value(pugi::xml_node element) {
  const std::string_view type = element.name();
  if (type == "true" || type == "false") return std::string(type);
  return type == "dict" || type == "array" ? kNestedValue : element.text().get();
}

}  // namespace

void read_pex(std::string_view text, Settings& settings) {
  constexpr size_t kLongestName = 100;
  pugi::xml_document document;
  const pugi::xml_node root = parse_root(text, "particleEmitterConfig", document, settings.report());
  for (const pugi::xml_node element : root.children()) {
    const Place place = place_of(element);
    const std::string name = std::string(element.name()).substr(0, kLongestName);
    for (const pugi::xml_attribute attribute : element.attributes())
      settings.add(plist_name(name, attribute.name()), attribute.value(), place);
    if (!element_from(element.first_child()).empty()) settings.add(name, kNestedValue, place);
  }
}

void read_xml_plist(std::string_view text, Settings& settings) {
  pugi::xml_document document;
  const pugi::xml_node root = parse_root(text, "plist", document, settings.report());
  const pugi::xml_node dictionary = root.child("dict");
  if (dictionary.empty()) refuse_other_plist(settings.report(), place_of(root));
  for (const pugi::xml_node key : dictionary.children("key")) {
    const pugi::xml_node value = element_from(key.next_sibling());
    if (value.empty() || std::string_view(value.name()) == "key")
      settings.report().refuse(place_of(key), "this key has no value", "add one, such as `<real>0</real>`");
    settings.add(key.text().get(), plist_value(value), place_of(value));
  }
}

}  // namespace mote::importers

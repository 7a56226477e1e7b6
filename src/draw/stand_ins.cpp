#include "draw/stand_ins.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace mote::draw {
namespace {

using Glyphs = std::u32string_view;

struct Likeness {
  constexpr Likeness(Glyphs these, Glyphs like_those)
      : glyphs(these),
        like(like_those),
        least(*std::min_element(these.begin(), these.end())),
        most(*std::max_element(these.begin(), these.end())) {}

  size_t find(char32_t glyph) const {
    return glyph >= least && glyph <= most ? glyphs.find(glyph) : Glyphs::npos;
  }

  Glyphs glyphs;
  Glyphs like;
  char32_t least, most;
};

// Any glyph on the left is like all those on the right.
// clang-format off
constexpr Likeness kFamilies[] = {
    // Lines and boxes
    {U"━┄┅┈┉╌╍╴╶╸╺╼╾―⎯", U"─"}, {U"┃┆┇┊┋╎╏╵╷╹╻╽╿¦∣⎮", U"│"},
    {U"┍┎┏╭╒╓╔⌜", U"┌"}, {U"┑┒┓╮╕╖╗⌝", U"┐"}, {U"┕┖┗╰╘╙╚⌞∟", U"└"}, {U"┙┚┛╯╛╜╝⌟", U"┘"},
    {U"┝┞┟┠┡┢┣╞╟╠⊢", U"├"}, {U"┥┦┧┨┩┪┫╡╢╣⊣", U"┤"}, {U"┭┮┯┰┱┲┳╤╥╦⊤", U"┬"}, {U"┵┶┷┸┹┺┻╧╨╩⊥", U"┴"},
    {U"┽┾┿╀╁╂╃╄╅╆╇╈╉╊╋╪╫╬", U"┼"}, {U"∥‖", U"║"},
    {U"─‐‑‒–—−¬⌐", U"-"}, {U"│║⌠⌡∫", U"|"}, {U"═≡≣☰", U"="}, {U"┌┐└┘├┤┬┴┼±†‡✚✛✜✝✞✠⊕⊞⌖", U"+"},
    {U"╱⁄∕⟋", U"/"}, {U"╲∖⟍", U"\\"}, {U"╳✖✗✘☒⊗⊠⚔", U"X"}, {U"×✕⨯", U"x"},
    // Blocks and shades
    {U"▇▉▊▙▛▜▟⬛", U"█"}, {U"▃▅▆", U"▄"}, {U"▋▍", U"▌"}, {U"▎▏▕", U"│"}, {U"▁▂‗", U"_"}, {U"▔¯‾", U"-"},
    {U"█", U"▓#"}, {U"▓", U"#"}, {U"▒", U"%"}, {U"░", U":"}, {U"▚▞▤▥▦▧▨▩", U"▒"},
    {U"▀", U"\""}, {U"▄", U"="}, {U"▌", U"▐["}, {U"▐", U"]"}, {U"▘▝", U"▀'"}, {U"▖▗", U"▄."},
    {U"▮◼◾", U"■"}, {U"▪", U"■∙"}, {U"■◘◙", U"#"}, {U"▬▭", U"■="}, {U"□▢▣▯◻◽☑⬜", U"☐"}, {U"☐", U"■O"}, {U"▫", U"∙"},
    {U"◢◤◿◸", U"/"}, {U"◣◥◺◹", U"\\"},
    // Dots and rounds
    {U"⋅․‧・･˙", U"·"}, {U"∙", U"·"}, {U"·…⋯‥¸", U"."}, {U"⋮∴∵∶∷⁘⁙÷", U":"},
    {U"●⬤⚫", U"•O"}, {U"◉◎⊙⦿☉◍◐◑◒◓◔◕", U"○O"}, {U"◯◌⚪⬡⬢", U"○O"}, {U"•", U"∙o"}, {U"○", U"O"},
    {U"◦∘˚", U"°"}, {U"°º", U"o"}, {U"◜◟☾", U"("}, {U"◝◞☽", U")"}, {U"◠⌒", U"∩^"}, {U"◡∪‿", U"u"}, {U"∩", U"n"},
    // Stars, weather and signs
    {U"☀☸✹✺❂❉❊❋✷✸⚙", U"☼"}, {U"✦✧⟡⊹", U"+"}, {U"◆◇◈◊⬥⬦❖♢⋄", U"♦"},
    {U"☼¤♦★☆✩✪✫✬✭✮✯✰✱✲✳✴✵✶✻✼✽✾✿❀❁❄❅❆❇❈⁂⁎∗⋆※", U"*"},
    {U"❤♡❥❣", U"♥"}, {U"♥", U"v"}, {U"♧☘", U"♣"}, {U"♤", U"♠"}, {U"♣☠☢☣☁", U"&"}, {U"♠⌂🔥", U"^"},
    {U"♩", U"♪"}, {U"♬", U"♫"}, {U"♪♫", U"d"}, {U"♯", U"#"}, {U"♭", U"b"}, {U"☹", U"☺"}, {U"☺☻", U"@"},
    {U"⚡ϟ↯☇", U"z"}, {U"≋", U"≈"}, {U"≈≃≅∼∽∿〜⌇", U"~"}, {U"∞", U"8"}, {U"✓✔", U"√"}, {U"√∨", U"v"}, {U"∧", U"^"},
    {U"§", U"S"}, {U"¶₧", U"P"}, {U"‼¡⚠", U"!"}, {U"¿‽\ufffd", U"?"}, {U"≠", U"#"}, {U"¼½¾‰", U"%"},
    {U"♂♀∅", U"o"}, {U"‘’‚′´", U"'"}, {U"“”„″¨", U"\""}, {U"\u00a0\u2002\u2003\u2009\u3000", U" "},
    // Arrows and pointers
    {U"⇐⇠⇦⟵⬅↞↢↤", U"←"}, {U"⇒⇢⇨⟶➔➜➝➞➡➤➢➳➵➸↠↣↦", U"→"}, {U"⇑⇡⇧⬆↟↥", U"↑"}, {U"⇓⇣⇩⬇↡↧", U"↓"},
    {U"◀◁◂◃◅", U"◄"}, {U"▶▷▸▹▻", U"►"}, {U"△▴▵∆", U"▲"}, {U"▽▾▿∇", U"▼"}, {U"⇔⟷", U"↔"}, {U"⇕↨", U"↕"},
    {U"←◄«‹≤≪⟨❮", U"<"}, {U"→►»›≥≫⟩❯", U">"}, {U"↑▲", U"^"}, {U"↓▼", U"v"}, {U"↔", U"-"}, {U"↕", U"|"},
    {U"↗↙⇗⇙⬈⬋➚➶", U"/"}, {U"↖↘⇖⇘⬉⬊➘➴", U"\\"}, {U"↺↻⟲⟳", U"@"},
    // For a table that lacks some of ASCII
    {U"`\"", U"'"}, {U",:", U"."}, {U";", U":"}, {U"_~=", U"-"}, {U"[{", U"("}, {U"]}", U")"}, {U"%&@", U"#"},
};

// Each glyph on the left is like the one in its place on the right.
constexpr Likeness kTwins[] = {
    {U"ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖØÙÚÛÜÝÞßàáâãäåæçèéêëìíîïðñòóôõöøùúûüýþÿ",
     U"AAAAAAACEEEEIIIIDNOOOOOOUUUUYPBaaaaaaaceeeeiiiidnoooooouuuuypy"},
    {U"ĀāĂăĄąĆćĈĉĊċČčĎďĐđĒēĔĕĖėĘęĚěĜĝĞğĠġĢģĤĥĦħĨĩĪīĬĭĮįİıĴĵĶķĹĺĻļĽľĿŀŁł",
     U"AaAaAaCcCcCcCcDdDdEeEeEeEeEeGgGgGgGgHhHhIiIiIiIiIiJjKkLlLlLlLlLl"},
    {U"ŃńŅņŇňŊŋŌōŎŏŐőŒœŔŕŖŗŘřŚśŜŝŞşŠšŢţŤťŦŧŨũŪūŬŭŮůŰűŲųŴŵŶŷŸŹźŻżŽžƒȘșȚț",
     U"NnNnNnNnOoOoOoOoRrRrRrSsSsSsSsTtTtTtUuUuUuUuUuUuWwYyYZzZzZzfSsTt"},
    {U"ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩαβγδεζηθικλμνξοπρςστυφχψω",
     U"ABrAEZHOIKAMN≡OnPETYOXYOaßydezn0ikhµvEonpsotuoxyw"},
    {U"АВЕЁКМНОРСТХаеёорсух", U"ABEËKMHOPCTXaeëopcyx"},
    {U"⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ₀₁₂₃₄₅₆₇₈₉①②③④⑤⑥⑦⑧⑨", U"0123456789+-n0123456789123456789"},
    {U"¢£¥€©®ªµ∑∏∂∈", U"cLYECRauΣπde"},
    {U"♔♕♖♗♘♙♚♛♜♝♞♟", U"KQRBNPkqrbnp"},
    {U"abcdefghijklmnopqrstuvwxyz", U"ABCDEFGHIJKLMNOPQRSTUVWXYZ"},
};
// clang-format on
static_assert(std::all_of(std::begin(kTwins), std::end(kTwins),
                          [](const Likeness& row) { return row.glyphs.size() == row.like.size(); }));

constexpr Glyphs kPrintable =
    U"!\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~";

// By how many dots there are, and where.
Glyphs like_braille(uint32_t dots) {
  constexpr uint32_t kUpper = 0b0001'1011;
  constexpr uint32_t kLeft = 0b0100'0111;
  const int count = std::popcount(dots);
  if (count == 0) return U" ";
  if (count <= 2) {
    if ((dots & kUpper) == 0) return U".";
    return (dots & ~kUpper) != 0 ? U":" : count == 1 ? U"'" : U"\"";
  }
  if ((dots & kLeft) == 0 || (dots & ~kLeft) == 0) return U"|";
  return count <= 4 ? U"░" : count <= 6 ? U"▒" : U"▓";
}

// Other alphabets, runes, kana and ideographs.
bool is_writing(char32_t glyph) {
  return (glyph >= 0x100 && glyph < 0x2000) || (glyph >= 0x3040 && glyph < 0xd800) ||
         (glyph >= 0xff66 && glyph < 0xffe0);
}

}  // namespace

Glyphs glyphs_like(char32_t glyph) {
  if (glyph >= 0x2800 && glyph <= 0x28ff) return like_braille(glyph & 0xff);
  if (glyph >= U'！' && glyph <= U'～') return kPrintable.substr(glyph - U'！', 1);
  for (const Likeness& row : kFamilies) {
    if (row.find(glyph) != Glyphs::npos) return row.like;
  }
  for (const Likeness& row : kTwins) {
    if (const size_t place = row.find(glyph); place != Glyphs::npos) return row.like.substr(place, 1);
  }
  // Writing stays writing, and as varied: a rain of kana is still a rain of code.
  constexpr Glyphs kLetters = U"AEFHKMNRTXYZkmnrxz2347";
  return is_writing(glyph) ? kLetters.substr(glyph % kLetters.size(), 1) : Glyphs();
}

}  // namespace mote::draw

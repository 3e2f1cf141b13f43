// What each of The Powder Toy's elements and walls becomes here.
#pragma once

#include <array>
#include <string_view>

namespace sandlot {

struct PowderKind {
  std::string_view name;  // theirs
  std::string_view material;
  // Whether ours is the same substance, or does the same job. If not, it only stands in.
  bool matches = false;
};

// By their numbers.
inline constexpr auto powder_elements = std::to_array<PowderKind>({
{"NONE", "empty", true}, {"DUST", "ash"}, {"WATR", "water", true}, {"OIL", "oil", true}, {"FIRE", "fire", true}, {"STNE", "gravel", true}, {"LAVA", "lava", true}, {"GUNP", "gunpowder", true}, {"NITR", "nitro", true}, {"CLNE", "cloner", true}, {"GAS", "methane", true}, {"PLEX", "tnt"}, {"GOO", "rubber"}, {"ICEI", "ice", true}, {"METL", "iron", true}, {"SPRK", "wire", true}, {"SNOW", "snow", true}, {"WOOD", "wood", true}, {"NEUT", "spark"}, {"PLUT", "gravel"}, {"PLNT", "plant", true}, {"ACID", "acid", true}, {"VOID", "void", true}, {"WTRV", "steam", true}, {"CNCT", "cement"}, {"DSTW", "water", true}, {"SALT", "salt", true}, {"SLTW", "salt-water", true}, {"DMND", "wall", true}, {"BMTL", "iron", true}, {"BRMT", "iron-filings", true}, {"PHOT", "spark"}, {"URAN", "gravel"}, {"WAX", "wax", true}, {"MWAX", "molten-wax", true}, {"PSCN", "wire"}, {"NSCN", "wire"}, {"LNTG", "liquid-nitrogen", true}, {"INSL", "wall"}, {"BHOL", "vacuum", true}, {"WHOL", "pump", true}, {"RBDM", "magnesium"}, {"LRBD", "mercury"}, {"NTCT", "wire"}, {"SAND", "sand", true}, {"GLAS", "glass", true}, {"PTCT", "wire"}, {"BGLA", "sand"}, {"THDR", "lightning"}, {"PLSM", "blue-flame"}, {"ETRD", "wire"}, {"NICE", "dry-ice"}, {"NBLE", "helium", true}, {"BTRY", "battery", true}, {"LCRY", "led"}, {"STKM", "person", true}, {"SWCH", "switch", true}, {"SMKE", "smoke", true}, {"DESL", "oil", true}, {"COAL", "coal", true}, {"LO2", "liquid-nitrogen"}, {"O2", "oxygen", true}, {"INWR", "wire"}, {"YEST", "yeast", true}, {"DYST", "ash"}, {"THRM", "thermite", true}, {"GLOW", "water"}, {"BRCK", "brick", true}, {"HFLM", "blue-flame"}, {"FIRW", "firework", true}, {"FUSE", "fuse", true}, {"FSEP", "gunpowder"}, {"AMTR", "smoke"}, {"BCOL", "ash"}, {"PCLN", "cloner", true}, {"HSWC", "wire"}, {"IRON", "iron", true}, {"MORT", "steam"}, {"LIFE", "mosaic"}, {"DLAY", "delay", true}, {"CO2", "carbon-dioxide", true}, {"DRIC", "dry-ice", true}, {"CBNW", "water"}, {"STOR", "wall"}, {"PVOD", "void", true}, {"CONV", "wall"}, {"CAUS", "smoke"}, {"LIGH", "lightning", true}, {"TESC", "wire"}, {"DEST", "gunpowder"}, {"SPNG", "sponge", true}, {"RIME", "ice"}, {"FOG", "cloud", true}, {"BCLN", "cloner", true}, {"LOVE", "mosaic"}, {"DEUT", "water"}, {"WARP", "smoke"}, {"PUMP", "pump", true}, {"FWRK", "firework", true}, {"PIPE", "glass"}, {"FRZZ", "snow"}, {"FRZW", "water"}, {"GRAV", "confetti"}, {"BIZR", "oil"}, {"BIZRG", "helium"}, {"BIZRS", "glass"}, {"INST", "wire", true}, {"ISOZ", "mercury"}, {"ISZS", "stone"}, {"PRTI", "portal-in", true}, {"PRTO", "portal-out", true}, {"PSTE", "honey"}, {"PSTS", "concrete"}, {"ANAR", "ash"}, {"VINE", "vine", true}, {"INVIS", "glass"}, {"116", "sand"}, {"SPAWN2", "empty"}, {"SPAWN", "empty"}, {"SHLD1", "glass"}, {"SHLD2", "glass"}, {"SHLD3", "glass"}, {"SHLD4", "glass"}, {"LOLZ", "mosaic"}, {"WIFI", "wire"}, {"FILT", "glass"}, {"ARAY", "wire"}, {"BRAY", "glass"}, {"STKM2", "person", true}, {"BOMB", "gunpowder"}, {"C5", "tnt"}, {"SING", "ash"}, {"QRTZ", "glass"}, {"PQRT", "sand"}, {"EMP", "iron"}, {"BREC", "iron-filings"}, {"ELEC", "spark"}, {"ACEL", "iron"}, {"DCEL", "iron"}, {"BANG", "tnt", true}, {"IGNT", "fuse", true}, {"BOYL", "helium"}, {"GEL", "honey"}, {"TRON", "mosaic"}, {"TTAN", "iron"}, {"EXOT", "mercury"}, {"146", "stone"}, {"EMBR", "spark", true}, {"H2", "hydrogen", true}, {"SOAP", "soap", true}, {"NBHL", "void"}, {"NWHL", "pump"}, {"MERC", "mercury", true}, {"PBCN", "cloner", true}, {"GPMP", "iron"}, {"CLST", "clay", true}, {"WIRE", "wire"}, {"GBMB", "gunpowder"}, {"FIGH", "person", true}, {"FRAY", "iron"}, {"RPEL", "iron"}, {"PPIP", "glass"}, {"DTEC", "detector", true}, {"DMG", "gunpowder"}, {"TSNS", "heat-sensor", true}, {"VIBR", "iron"}, {"BVBR", "iron-filings"}, {"CRAY", "iron"}, {"PSTN", "iron"}, {"FRME", "iron"}, {"GOLD", "gold", true}, {"TUNG", "iron"}, {"PSNS", "pressure-sensor", true}, {"PROT", "spark"}, {"VIRS", "virus", true}, {"VRSS", "virus", true}, {"VRSG", "virus", true}, {"GRVT", "spark"}, {"DRAY", "iron"}, {"CRMC", "brick"}, {"HEAC", "copper"}, {"SAWD", "ash"}, {"POLO", "gravel"}, {"RFRG", "carbon-dioxide"}, {"RFGL", "alcohol"}, {"LSNS", "detector"}, {"LDTC", "detector"}, {"SLCN", "sand"}, {"PTNM", "gold"}, {"VSNS", "detector"}, {"ROCK", "stone", true}, {"LITH", "sodium"}, {"RSST", "honey"}, {"RSSS", "glass"}, {"BASE", "lye", true}, {"SEED", "seed", true}});

// By their numbers. A fan's material is that of one which blows to the right.
inline constexpr auto powder_walls = std::to_array<PowderKind>({
    {"no wall", "empty", true}, {"conductive wall", "wall"}, {"e-wall", "valve"}, {"detector wall", "empty"},
    {"streamline", "empty"}, {"fan", "fan-right", true}, {"liquid wall", "sieve"}, {"absorbing wall", "void", true},
    {"wall", "wall", true}, {"air-only wall", "wall"}, {"powder wall", "empty"}, {"conductor wall", "empty"},
    {"e-hole", "empty"}, {"gas wall", "sieve"}, {"gravity wall", "empty"}, {"energy wall", "glass"},
    {"air-blocking wall", "empty"}, {"eraser wall", "empty"}, {"stasis wall", "empty"}});

inline constexpr PowderKind unknown_powder_kind{"an unknown element", "stone"};

}  // namespace sandlot

package io.mrspec.launcher.jar;

import java.util.regex.Pattern;

/** What is known of the types and methods of Java and of Hadoop, by their internal names. */
final class KnownLibraries {
  static final Pattern IMMUTABLE =
      Pattern.compile(
          "java/lang/(String|Integer|Long|Double|Float|Short|Byte|Character|Boolean|Class)"
              + "|java/(math|time|nio/charset|nio/file|util/logging)/.*|java/io/File|java/net/UR[IL]"
              + "|java/util/(Locale|UUID|TimeZone|Comparator|regex/Pattern|function/.*)"
              + "|.*/(Log|Logger)|org/apache/hadoop/(fs/Path|io/NullWritable)");

  /** Objects that are filled anew for each record. */
  static final Pattern SCRATCH =
      Pattern.compile(
          "org/apache/hadoop/io/(?!.*Map).*|java/(text|security)/.*|java/lang/StringBu.*"
              + "|java/util/(.*Calendar|Date|regex/Matcher)");

  /** These change neither their object nor their arguments. */
  static final Pattern READS =
      Pattern.compile(
          "(get(?!And)|is|has|contains|compare(?!And)|to|as|index|lastIndex|equals|read(Value|Tree)|from|writeValue).*"
              + "|size|length|clone|iterator|stream|keySet|values|entrySet|name|ordinal|format|parse"
              + "|split|join|valueOf|binarySearch|copyOf|(floor|ceiling|lower|higher|first|last).*");

  static final Pattern WALKS =
      Pattern.compile("java/util/(Iterator\\.next|stream/.*)|java/lang/Object\\..*");
  static final Pattern ENUM = Pattern.compile("java/lang/Enum");

  /** These only read their arguments. */
  static final Pattern TAKES =
      Pattern.compile(
          "<init>|write|collect|set|add|put|append|print.*|info|debug|warn|error|requireNonNull");

  /** Scratch objects that hold a value, which is carried on unless each user fills them first. */
  static final Pattern HOLDS = Pattern.compile("org/apache/hadoop/io/.*|java/lang/StringBu.*");

  static final Pattern FILLS = Pattern.compile("set.*|clear|readFields");

  /** These give another result each time. */
  static final Pattern VARIES =
      Pattern.compile(
          "java/.*\\.(currentTimeMillis|nanoTime|now|random.*|createTemp.*)\\(.*|java/util/(Date|.*Random|.*Calendar)\\.(<init>\\(\\)V|getInstance.*|current.*)");

  private KnownLibraries() {}
}

package dev.troupe;

/** The part of {@link functions} for strings and regular expressions. The parts extend one another, so that one import brings in all. */
abstract class TextCalls extends MathCalls {
    /** The code point of the first character, or 0. */
    public static Column ascii(Column text) {
        return Column.call("ascii", text);
    }

    /** The number of bits. */
    public static Column bit_length(Column text) {
        return Column.call("bit_length", text);
    }

    /** The text without spaces, or these characters, at either end. */
    public static Column btrim(Column text) {
        return Column.call("btrim", text);
    }

    /** The text without spaces, or these characters, at either end. */
    public static Column btrim(Column text, Column characters) {
        return Column.call("btrim", text, characters);
    }

    /** The number of characters, or of bytes in a binary value. */
    public static Column char_length(Column text) {
        return Column.call("char_length", text);
    }

    /** The number of characters, or of bytes in a binary value. */
    public static Column character_length(Column text) {
        return Column.call("character_length", text);
    }

    /** The character whose code is n modulo 256; empty if n is negative. */
    public static Column chr(Column n) {
        return Column.call("chr", n);
    }

    /** The texts, or the arrays, end to end. */
    public static Column concat(Column... values) {
        return Column.call("concat", (Object[]) values);
    }

    /** The texts that are not NULL, also those in arrays, with the separator between them. */
    public static Column concat_ws(String separator, Column... more) {
        return Column.call("concat_ws", joined(separator, more));
    }

    /** Whether the part occurs in the text. */
    public static Column contains(Column text, Column part) {
        return Column.call("contains", text, part);
    }

    /** The nth of the texts, counted from 1. */
    public static Column elt(Column... values) {
        return Column.call("elt", (Object[]) values);
    }

    /** Whether the text ends with the suffix. */
    public static Column endswith(Column text, Column suffix) {
        return Column.call("endswith", text, suffix);
    }

    /** The position of the item in a list with commas, counted from 1, or 0. */
    public static Column find_in_set(Column item, Column list) {
        return Column.call("find_in_set", item, list);
    }

    /** As like, but ignoring case. */
    public static Column ilike(Column text, Column pattern) {
        return Column.call("ilike", text, pattern);
    }

    /** As like, but ignoring case. */
    public static Column ilike(Column text, Column pattern, Column escape) {
        return Column.call("ilike", text, pattern, escape);
    }

    /** The text with the first letter of each word in upper case, and the others in lower. */
    public static Column initcap(Column text) {
        return Column.call("initcap", text);
    }

    /** The position of the part in the text, counted from 1, or 0. A negative start searches backwards. */
    public static Column instr(Column text, Column part) {
        return Column.call("instr", text, part);
    }

    /** The position of the part in the text, counted from 1, or 0. A negative start searches backwards. */
    public static Column instr(Column text, String part) {
        return Column.call("instr", text, part);
    }

    /** The position of the part in the text, counted from 1, or 0. A negative start searches backwards. */
    public static Column instr(Column text, Column part, Column start) {
        return Column.call("instr", text, part, start);
    }

    /** The position of the part in the text, counted from 1, or 0. A negative start searches backwards. */
    public static Column instr(Column text, Column part, int start) {
        return Column.call("instr", text, part, start);
    }

    /** The position of the part in the text, counted from 1, or 0. A negative start searches backwards. */
    public static Column instr(Column text, Column part, Column start, Column occurrence) {
        return Column.call("instr", text, part, start, occurrence);
    }

    /** The position of the part in the text, counted from 1, or 0. A negative start searches backwards. */
    public static Column instr(Column text, Column part, int start, int occurrence) {
        return Column.call("instr", text, part, start, occurrence);
    }

    /** Whether the bytes are well-formed UTF-8. */
    public static Column is_valid_utf8(Column text) {
        return Column.call("is_valid_utf8", text);
    }

    /** The text in lower case. */
    public static Column lcase(Column text) {
        return Column.call("lcase", text);
    }

    /** The first characters. */
    public static Column left(Column text, Column length) {
        return Column.call("left", text, length);
    }

    /** The number of characters, or of bytes in a binary value. */
    public static Column len(Column text) {
        return Column.call("len", text);
    }

    /** The number of characters, or of bytes in a binary value. */
    public static Column length(Column text) {
        return Column.call("length", text);
    }

    /** The fewest characters to insert, delete or change to make a into b; -1 if more than most. */
    public static Column levenshtein(Column a, Column b) {
        return Column.call("levenshtein", a, b);
    }

    /** The fewest characters to insert, delete or change to make a into b; -1 if more than most. */
    public static Column levenshtein(Column a, Column b, int most) {
        return Column.call("levenshtein", a, b, most);
    }

    /** Whether the text matches a pattern, in which % is any text and _ any character. */
    public static Column like(Column text, Column pattern) {
        return Column.call("like", text, pattern);
    }

    /** Whether the text matches a pattern, in which % is any text and _ any character. */
    public static Column like(Column text, Column pattern, Column escape) {
        return Column.call("like", text, pattern, escape);
    }

    /** The position of the part in the text from start on, or 0. */
    public static Column locate(String part, Column text) {
        return Column.call("locate", part, text);
    }

    /** The position of the part in the text from start on, or 0. */
    public static Column locate(String part, Column text, int start) {
        return Column.call("locate", part, text, start);
    }

    /** The text in lower case. */
    public static Column lower(Column text) {
        return Column.call("lower", text);
    }

    /** The text cut to the length, or padded to it on the left. */
    public static Column lpad(Column text, Column length, Column pad) {
        return Column.call("lpad", text, length, pad);
    }

    /** The text cut to the length, or padded to it on the left. */
    public static Column lpad(Column text, int length, String pad) {
        return Column.call("lpad", text, length, pad);
    }

    /** The text cut to the length, or padded to it on the left. */
    public static Column lpad(Column text, int length, byte[] pad) {
        return Column.call("lpad", text, length, pad);
    }

    /** The text without spaces, or these characters, at its start. */
    public static Column ltrim(Column text) {
        return Column.call("ltrim", text);
    }

    /** The text without spaces, or these characters, at its start. */
    public static Column ltrim(Column text, Column characters) {
        return Column.call("ltrim", characters, text);
    }

    /** The text without spaces, or these characters, at its start. */
    public static Column ltrim(Column text, String characters) {
        return Column.call("ltrim", characters, text);
    }

    /** Whether the text is digits with a correct Luhn checksum. */
    public static Column luhn_check(Column digits) {
        return Column.call("luhn_check", digits);
    }

    /** The text with U+FFFD for whatever is not well-formed UTF-8. */
    public static Column make_valid_utf8(Column text) {
        return Column.call("make_valid_utf8", text);
    }

    /** The text with upper case as X, lower case as x and digits as n, or as these characters; NULL keeps a kind. */
    public static Column mask(Column text) {
        return Column.call("mask", text);
    }

    /** The text with upper case as X, lower case as x and digits as n, or as these characters; NULL keeps a kind. */
    public static Column mask(Column text, Column upper) {
        return Column.call("mask", text, upper);
    }

    /** The text with upper case as X, lower case as x and digits as n, or as these characters; NULL keeps a kind. */
    public static Column mask(Column text, Column upper, Column lower) {
        return Column.call("mask", text, upper, lower);
    }

    /** The text with upper case as X, lower case as x and digits as n, or as these characters; NULL keeps a kind. */
    public static Column mask(Column text, Column upper, Column lower, Column digit) {
        return Column.call("mask", text, upper, lower, digit);
    }

    /** The text with upper case as X, lower case as x and digits as n, or as these characters; NULL keeps a kind. */
    public static Column mask(Column text, Column upper, Column lower, Column digit, Column other) {
        return Column.call("mask", text, upper, lower, digit, other);
    }

    /** The number of bytes. */
    public static Column octet_length(Column text) {
        return Column.call("octet_length", text);
    }

    /** The text with the replacement in place of so many characters from start. */
    public static Column overlay(Column text, Column replacement, Column start) {
        return Column.call("overlay", text, replacement, start);
    }

    /** The text with the replacement in place of so many characters from start. */
    public static Column overlay(Column text, Column replacement, Column start, Column length) {
        return Column.call("overlay", text, replacement, start, length);
    }

    /** The position of the part in the text from start on, or 0. */
    public static Column position(Column part, Column text) {
        return Column.call("position", part, text);
    }

    /** The position of the part in the text from start on, or 0. */
    public static Column position(Column part, Column text, Column start) {
        return Column.call("position", part, text, start);
    }

    /** The text between single quotes, with a backslash before each of its own. */
    public static Column quote(Column text) {
        return Column.call("quote", text);
    }

    /** Whether a part of the text matches the Java regular expression. */
    public static Column regexp(Column text, Column regex) {
        return Column.call("regexp", text, regex);
    }

    /** The number of matches. */
    public static Column regexp_count(Column text, Column regex) {
        return Column.call("regexp_count", text, regex);
    }

    /** Group 1, or this group, of the first match; empty if there is none. */
    public static Column regexp_extract(Column text, String regex, int group) {
        return Column.call("regexp_extract", text, regex, group);
    }

    /** Group 1, or this group, of every match. */
    public static Column regexp_extract_all(Column text, Column regex) {
        return Column.call("regexp_extract_all", text, regex);
    }

    /** Group 1, or this group, of every match. */
    public static Column regexp_extract_all(Column text, Column regex, Column group) {
        return Column.call("regexp_extract_all", text, regex, group);
    }

    /** The position of the first match, counted from 1, or 0. */
    public static Column regexp_instr(Column text, Column regex) {
        return Column.call("regexp_instr", text, regex);
    }

    /** The position of the first match, counted from 1, or 0. */
    public static Column regexp_instr(Column text, Column regex, Column group) {
        return Column.call("regexp_instr", text, regex, group);
    }

    /** Whether a part of the text matches the Java regular expression. */
    public static Column regexp_like(Column text, Column regex) {
        return Column.call("regexp_like", text, regex);
    }

    /** The text with each match from start on replaced; $1 stands for group 1. */
    public static Column regexp_replace(Column text, Column regex, Column replacement) {
        return Column.call("regexp_replace", text, regex, replacement);
    }

    /** The text with each match from start on replaced; $1 stands for group 1. */
    public static Column regexp_replace(Column text, String regex, String replacement) {
        return Column.call("regexp_replace", text, regex, replacement);
    }

    /** The text with each match from start on replaced; $1 stands for group 1. */
    public static Column regexp_replace(Column text, Column regex, Column replacement, Column start) {
        return Column.call("regexp_replace", text, regex, replacement, start);
    }

    /** The text with each match from start on replaced; $1 stands for group 1. */
    public static Column regexp_replace(Column text, String regex, String replacement, int start) {
        return Column.call("regexp_replace", text, regex, replacement, start);
    }

    /** The first match, or NULL. */
    public static Column regexp_substr(Column text, Column regex) {
        return Column.call("regexp_substr", text, regex);
    }

    /** The text n times. */
    public static Column repeat(Column text, Column n) {
        return Column.call("repeat", text, n);
    }

    /** The text n times. */
    public static Column repeat(Column text, int n) {
        return Column.call("repeat", text, n);
    }

    /** The text with each occurrence of search replaced or removed. */
    public static Column replace(Column text, Column search) {
        return Column.call("replace", text, search);
    }

    /** The text with each occurrence of search replaced or removed. */
    public static Column replace(Column text, Column search, Column replacement) {
        return Column.call("replace", text, search, replacement);
    }

    /** The last characters. */
    public static Column right(Column text, Column length) {
        return Column.call("right", text, length);
    }

    /** Whether a part of the text matches the Java regular expression. */
    public static Column rlike(Column text, Column regex) {
        return Column.call("rlike", text, regex);
    }

    /** The text cut to the length, or padded to it on the right. */
    public static Column rpad(Column text, Column length, Column pad) {
        return Column.call("rpad", text, length, pad);
    }

    /** The text cut to the length, or padded to it on the right. */
    public static Column rpad(Column text, int length, String pad) {
        return Column.call("rpad", text, length, pad);
    }

    /** The text cut to the length, or padded to it on the right. */
    public static Column rpad(Column text, int length, byte[] pad) {
        return Column.call("rpad", text, length, pad);
    }

    /** The text without spaces, or these characters, at its end. */
    public static Column rtrim(Column text) {
        return Column.call("rtrim", text);
    }

    /** The text without spaces, or these characters, at its end. */
    public static Column rtrim(Column text, Column characters) {
        return Column.call("rtrim", characters, text);
    }

    /** The text without spaces, or these characters, at its end. */
    public static Column rtrim(Column text, String characters) {
        return Column.call("rtrim", characters, text);
    }

    /** The Soundex code of an English name. */
    public static Column soundex(Column text) {
        return Column.call("soundex", text);
    }

    /** The pieces between the matches of a regular expression; with a positive limit, at most so many. */
    public static Column split(Column text, Column pattern, Column limit) {
        return Column.call("split", text, pattern, limit);
    }

    /** The nth piece, counted from 1 or back from -1; empty if there is none. */
    public static Column split_part(Column text, Column delimiter, Column n) {
        return Column.call("split_part", text, delimiter, n);
    }

    /** Whether the text starts with the prefix. */
    public static Column startswith(Column text, Column prefix) {
        return Column.call("startswith", text, prefix);
    }

    /** A map of pairs such as 'a:1,b:2'. The patterns are regular expressions, by default ',' and ':'. */
    public static Column str_to_map(Column text, Column pair_pattern) {
        return Column.call("str_to_map", text, pair_pattern);
    }

    /** The part from start, counted from 1 or back from -1. */
    public static Column substr(Column text, Column start) {
        return Column.call("substr", text, start);
    }

    /** The part from start, counted from 1 or back from -1. */
    public static Column substr(Column text, Column start, Column length) {
        return Column.call("substr", text, start, length);
    }

    /** The part from start, counted from 1 or back from -1. */
    public static Column substring(Column text, Column start, Column length) {
        return Column.call("substring", text, start, length);
    }

    /** The part from start, counted from 1 or back from -1. */
    public static Column substring(Column text, int start, int length) {
        return Column.call("substring", text, start, length);
    }

    /** What comes before the nth delimiter, or for a negative n after the nth from the end. */
    public static Column substring_index(Column text, String delimiter, int n) {
        return Column.call("substring_index", text, delimiter, n);
    }

    /** The text with each character of from replaced by that of to at the same position, or dropped. */
    public static Column translate(Column text, String from, String to) {
        return Column.call("translate", text, from, to);
    }

    /** The text without spaces, or these characters, at either end. */
    public static Column trim(Column text) {
        return Column.call("trim", text);
    }

    /** The text without spaces, or these characters, at either end. */
    public static Column trim(Column text, Column characters) {
        return Column.call("trim", characters, text);
    }

    /** The text without spaces, or these characters, at either end. */
    public static Column trim(Column text, String characters) {
        return Column.call("trim", characters, text);
    }

    /** The text, or NULL unless it is well-formed UTF-8. */
    public static Column try_validate_utf8(Column text) {
        return Column.call("try_validate_utf8", text);
    }

    /** The text in upper case. */
    public static Column ucase(Column text) {
        return Column.call("ucase", text);
    }

    /** The text in upper case. */
    public static Column upper(Column text) {
        return Column.call("upper", text);
    }

    /** The text, or an error unless it is well-formed UTF-8. */
    public static Column validate_utf8(Column text) {
        return Column.call("validate_utf8", text);
    }
}

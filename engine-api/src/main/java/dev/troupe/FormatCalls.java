package dev.troupe;

/** The part of {@link functions} for formats, hashes, encodings, JSON and URLs. The parts extend one another, so that one import brings in all. */
abstract class FormatCalls extends TimeCalls {
    /** The bytes in Base64, in lines of 76 characters. */
    public static Column base64(Column bytes) {
        return Column.call("base64", bytes);
    }

    /** The CRC-32 checksum. */
    public static Column crc32(Column bytes) {
        return Column.call("crc32", bytes);
    }

    /** The text that the bytes stand for in a charset. */
    public static Column decode(Column bytes, String charset) {
        return Column.call("decode", bytes, charset);
    }

    /** The bytes of the text in US-ASCII, ISO-8859-1, UTF-8, UTF-16, UTF-16BE, UTF-16LE or UTF-32. */
    public static Column encode(Column text, String charset) {
        return Column.call("encode", text, charset);
    }

    /** The number with commas between thousands and so many digits after the point, or by a pattern of DecimalFormat. */
    public static Column format_number(Column x, int format) {
        return Column.call("format_number", x, format);
    }

    /** The arguments written by a format of java.util.Formatter. */
    public static Column format_string(String format, Column... more) {
        return Column.call("format_string", joined(format, more));
    }

    /** What a path such as '$.a[0].b' selects: a string as it is, anything else as JSON. */
    public static Column get_json_object(Column json, String path) {
        return Column.call("get_json_object", json, path);
    }

    /** Spark's 32-bit Murmur3 hash of the arguments. */
    public static Column hash(Column... values) {
        return Column.call("hash", (Object[]) values);
    }

    /** An integer, or the bytes of a text or a binary value, in hexadecimal. */
    public static Column hex(Column x) {
        return Column.call("hex", x);
    }

    /** The number of elements in a JSON array; NULL for other values. */
    public static Column json_array_length(Column json) {
        return Column.call("json_array_length", json);
    }

    /** The keys of a JSON object; NULL for other values. */
    public static Column json_object_keys(Column json) {
        return Column.call("json_object_keys", json);
    }

    /** The MD5 digest, in hexadecimal. */
    public static Column md5(Column bytes) {
        return Column.call("md5", bytes);
    }

    /** The HOST, PATH, QUERY, REF, PROTOCOL, FILE, AUTHORITY or USERINFO of a URL, or one key's value in its QUERY. */
    public static Column parse_url(Column url, Column part) {
        return Column.call("parse_url", url, part);
    }

    /** The HOST, PATH, QUERY, REF, PROTOCOL, FILE, AUTHORITY or USERINFO of a URL, or one key's value in its QUERY. */
    public static Column parse_url(Column url, Column part, Column key) {
        return Column.call("parse_url", url, part, key);
    }

    /** The arguments written by a format of java.util.Formatter. */
    public static Column printf(Column format, Column... more) {
        return Column.call("printf", joined(format, more));
    }

    /** The SHA-1 digest, in hexadecimal. */
    public static Column sha(Column bytes) {
        return Column.call("sha", bytes);
    }

    /** The SHA-1 digest, in hexadecimal. */
    public static Column sha1(Column bytes) {
        return Column.call("sha1", bytes);
    }

    /** The SHA-2 digest of 224, 256 (or 0), 384 or 512 bits, in hexadecimal; NULL for other sizes. */
    public static Column sha2(Column bytes, int bits) {
        return Column.call("sha2", bytes, bits);
    }

    /** The bytes that the text stands for as 'hex', or as 'base64' or 'utf-8'. */
    public static Column to_binary(Column text) {
        return Column.call("to_binary", text);
    }

    /** The bytes that the text stands for as 'hex', or as 'base64' or 'utf-8'. */
    public static Column to_binary(Column text, Column format) {
        return Column.call("to_binary", text, format);
    }

    /** A number written by a picture such as '$99,990.00', a date or timestamp by a pattern, or bytes as 'hex', 'base64' or 'utf-8'. */
    public static Column to_char(Column x, Column format) {
        return Column.call("to_char", x, format);
    }

    /** The decimal that the text shows by a picture such as '$99,990.00'. */
    public static Column to_number(Column text, Column picture) {
        return Column.call("to_number", text, picture);
    }

    /** A number written by a picture such as '$99,990.00', a date or timestamp by a pattern, or bytes as 'hex', 'base64' or 'utf-8'. */
    public static Column to_varchar(Column x, Column format) {
        return Column.call("to_varchar", x, format);
    }

    /** As parse_url, but NULL for a malformed URL. */
    public static Column try_parse_url(Column url, Column part) {
        return Column.call("try_parse_url", url, part);
    }

    /** As parse_url, but NULL for a malformed URL. */
    public static Column try_parse_url(Column url, Column part, Column key) {
        return Column.call("try_parse_url", url, part, key);
    }

    /** As to_binary, but NULL for malformed text. */
    public static Column try_to_binary(Column text) {
        return Column.call("try_to_binary", text);
    }

    /** As to_binary, but NULL for malformed text. */
    public static Column try_to_binary(Column text, Column format) {
        return Column.call("try_to_binary", text, format);
    }

    /** As to_number, but NULL if the text does not fit the picture. */
    public static Column try_to_number(Column text, Column picture) {
        return Column.call("try_to_number", text, picture);
    }

    /** As url_decode, but NULL for a malformed escape. */
    public static Column try_url_decode(Column text) {
        return Column.call("try_url_decode", text);
    }

    /** The name of the type of x. */
    public static Column typeof(Column x) {
        return Column.call("typeof", x);
    }

    /** The bytes that Base64 stands for; other characters are passed over. */
    public static Column unbase64(Column text) {
        return Column.call("unbase64", text);
    }

    /** The bytes that hexadecimal digits stand for, or NULL if there are other characters. */
    public static Column unhex(Column text) {
        return Column.call("unhex", text);
    }

    /** The reverse of url_encode. */
    public static Column url_decode(Column text) {
        return Column.call("url_decode", text);
    }

    /** The text as a value of an HTML form. */
    public static Column url_encode(Column text) {
        return Column.call("url_encode", text);
    }

    /** Spark's 64-bit xxHash of the arguments. */
    public static Column xxhash64(Column... values) {
        return Column.call("xxhash64", (Object[]) values);
    }
}

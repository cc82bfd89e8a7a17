package dev.troupe.columnar.function;

import static dev.troupe.columnar.function.Definition.function;
import static dev.troupe.types.Primitive.BINARY;
import static dev.troupe.types.Primitive.INT;
import static dev.troupe.types.Primitive.STRING;

import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.function.kernel.Cursor;
import dev.troupe.columnar.function.kernel.Kernel;
import dev.troupe.columnar.function.kernel.Text;
import dev.troupe.columnar.vector.ArrayVector;
import dev.troupe.columnar.vector.Bytes;
import dev.troupe.types.ArrayType;
import dev.troupe.types.DataType;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Functions that measure, cut and build strings. Those that cut copy no bytes. */
final class StringFunctions {
    private static final Literal SPACE = new Literal(Bytes.of(" "), STRING);

    private StringFunctions() {}

    static List<Definition> definitions() {
        return List.of(
                function("length(text)", "The number of characters, or of bytes in a binary value.")
                        .alias("char_length", "character_length", "len")
                        .binds(arguments -> arguments.type(0) == BINARY
                                ? arguments.bind("octet_length", arguments.get(0))
                                : arguments.call(INT, arguments.allAs(STRING)))
                        .rows(row -> row.set(row.text(0).length())),
                function("octet_length(text)", "The number of bytes.")
                        .binds(arguments -> arguments.call(INT, arguments.allAs(textType(arguments))))
                        .rows(row -> row.set(row.text(0).byteLength())),
                cutting("substring(text, start[, length])", "The part from start, counted from 1 or back from -1.")
                        .alias("substr")
                        .kernel(call -> {
                            boolean binary = call.type() == BINARY;
                            return Kernel.rows(
                                    call,
                                    row -> cut(
                                            row,
                                            binary,
                                            row.integer(1),
                                            row.arguments() > 2 ? row.integer(2) : Integer.MAX_VALUE));
                        }),
                function("left(text, length)", "The first characters.")
                        .binds(arguments ->
                                arguments.bind("substring", arguments.get(0), new Literal(1L, INT), arguments.get(1))),
                function("right(text, length)", "The last characters.")
                        .takes(STRING, INT)
                        .returns(STRING)
                        .rows(row -> cut(row, false, -row.integer(1), row.integer(1))),
                function("upper(text)", "The text in upper case.")
                        .alias("ucase")
                        .takes(STRING)
                        .returns(STRING)
                        .rows(row -> changeCase(row, true)),
                function("lower(text)", "The text in lower case.")
                        .alias("lcase")
                        .takes(STRING)
                        .returns(STRING)
                        .rows(row -> changeCase(row, false)),
                trimming("trim([characters, ]text)", "The text without spaces, or these characters, at either end.")
                        .rows(row -> trim(row, true, true)),
                trimming("ltrim([characters, ]text)", "The text without spaces, or these characters, at its start.")
                        .rows(row -> trim(row, true, false)),
                trimming("rtrim([characters, ]text)", "The text without spaces, or these characters, at its end.")
                        .rows(row -> trim(row, false, true)),
                padding("lpad(text, length[, pad])", "The text cut to the length, or padded to it on the left.", true),
                padding(
                        "rpad(text, length[, pad])",
                        "The text cut to the length, or padded to it on the right.",
                        false),
                function("concat([text, ...])", "The texts, or the arrays, end to end.")
                        .binds(arguments -> {
                            if (arguments.values().stream().anyMatch(value -> value.type() instanceof ArrayType)) {
                                return FunctionLibrary.bind("array_concat", arguments.values(), arguments.context());
                            }
                            DataType type = arguments.size() > 0 && areAllBinary(arguments.values()) ? BINARY : STRING;
                            return arguments.call(type, arguments.allAs(type));
                        })
                        .rows(StringFunctions::concatenate),
                function(
                                "concat_ws(separator[, text, ...])",
                                "The texts that are not NULL, also those in arrays, with the separator between them.")
                        .binds(arguments -> arguments.call(
                                STRING,
                                IntStream.range(0, arguments.size())
                                        .mapToObj(i -> arguments.as(
                                                i,
                                                i > 0 && arguments.type(i) instanceof ArrayType
                                                        ? new ArrayType(STRING)
                                                        : STRING))
                                        .toList()))
                        .seesNulls()
                        .rows(StringFunctions::join),
                function(
                                "replace(text, search[, replacement])",
                                "The text with each occurrence of search replaced or removed.")
                        .takes(STRING)
                        .returns(STRING)
                        .rows(StringFunctions::replace));
    }

    static boolean areAllBinary(List<Expression> values) {
        return values.stream().allMatch(value -> value.type() == BINARY);
    }

    private static DataType textType(Arguments arguments) {
        return arguments.type(0) == BINARY ? BINARY : STRING;
    }

    private static Definition cutting(String usage, String description) {
        return function(usage, description)
                .binds(arguments ->
                        arguments.call(textType(arguments), arguments.as(List.of(textType(arguments), INT))));
    }

    private static void cut(Cursor row, boolean binary, long position, long length) {
        Text text = row.text(0);
        long first =
                position >= 0 ? Math.max(position - 1, 0) : (binary ? text.byteLength() : text.length()) + position;
        // What lies before the start of the text counts towards the length.
        long kept = length + Math.min(first, 0);
        int start = skip(text, binary, text.start(), first);
        row.slice(start, skip(text, binary, start, kept));
    }

    private static int skip(Text text, boolean binary, int from, long units) {
        return binary ? Math.clamp(from + units, from, text.end()) : text.skip(from, units);
    }

    private static void changeCase(Cursor row, boolean upper) {
        Text text = row.text(0);
        if (!text.isAscii()) {
            row.set(
                    upper
                            ? text.toString().toUpperCase(Locale.ROOT)
                            : text.toString().toLowerCase(Locale.ROOT));
            return;
        }
        int position = row.extend(text.byteLength());
        text.copyInOtherCase(upper ? 'a' : 'A', row.buffer(), position);
        row.end();
    }

    private static Definition trimming(String usage, String description) {
        return function(usage, description)
                .binds(arguments ->
                        arguments.call(STRING, arguments.allAs(STRING).reversed()));
    }

    private static void trim(Cursor row, boolean leading, boolean trailing) {
        Text text = row.text(0);
        int start = text.start();
        int end = text.end();
        while (leading && start < end && isTrimmed(row, text, start, text.next(start))) {
            start = text.next(start);
        }
        while (trailing && start < end && isTrimmed(row, text, text.previous(end), end)) {
            end = Math.max(start, text.previous(end));
        }
        row.slice(start, end);
    }

    private static boolean isTrimmed(Cursor row, Text text, int from, int to) {
        return row.arguments() == 1 ? text.data()[from] == ' ' : row.text(1).find(text.data(), from, to) >= 0;
    }

    private static Definition padding(String usage, String description, boolean left) {
        return function(usage, description)
                .binds(arguments -> {
                    boolean binary =
                            arguments.type(0) == BINARY && (arguments.size() == 2 || arguments.type(2) == BINARY);
                    DataType type = binary ? BINARY : STRING;
                    Expression usual = binary ? new Literal(new Bytes(new byte[1]), BINARY) : SPACE;
                    Expression pad = arguments.size() > 2 ? arguments.as(2, type) : usual;
                    return arguments.call(type, List.of(arguments.as(0, type), arguments.as(1, INT), pad));
                })
                .kernel(call -> {
                    boolean binary = call.type() == BINARY;
                    return Kernel.rows(call, row -> pad(row, binary, left));
                });
    }

    private static void pad(Cursor row, boolean binary, boolean left) {
        Text text = row.text(0);
        Text pad = row.text(2);
        int end = skip(text, binary, text.start(), row.integer(1));
        long missing = row.integer(1) - (binary ? text.byteLength() : text.length());
        int padLength = binary ? pad.byteLength() : pad.length();
        if (!left) {
            row.append(text.data(), text.start(), end);
        }
        if (missing > 0 && padLength > 0) {
            long copies = missing / padLength;
            int at = row.extend(copies * pad.byteLength());
            for (int i = 0; i < copies; i++) {
                System.arraycopy(pad.data(), pad.start(), row.buffer(), at + i * pad.byteLength(), pad.byteLength());
            }
            row.append(pad.data(), pad.start(), skip(pad, binary, pad.start(), missing % padLength));
        }
        if (left) {
            row.append(text.data(), text.start(), end);
        }
        row.end();
    }

    private static void concatenate(Cursor row) {
        for (int i = 0; i < row.arguments(); i++) {
            row.append(row.text(i));
        }
        row.end();
    }

    private static void join(Cursor row) {
        if (row.isNull(0)) {
            row.setNull();
            return;
        }
        boolean first = true;
        for (int i = 1; i < row.arguments(); i++) {
            if (row.vector(i) instanceof ArrayVector texts) {
                for (int at = texts.starts()[row.index()], end = at + texts.length(row.index()); at < end; at++) {
                    if (!texts.elements().isNull(at)) {
                        (first ? row : row.append(row.text(0))).append(row.element(texts, at));
                        first = false;
                    }
                }
            } else if (!row.isNull(i)) {
                (first ? row : row.append(row.text(0))).append(row.text(i));
                first = false;
            }
        }
        row.end();
    }

    private static void replace(Cursor row) {
        Text text = row.text(0);
        Text search = row.text(1);
        int copied = text.start();
        int found = search.byteLength() == 0 ? -1 : text.find(search, copied);
        while (found >= 0) {
            row.append(text.data(), copied, found);
            if (row.arguments() > 2) {
                row.append(row.text(2));
            }
            copied = found + search.byteLength();
            found = text.find(search, copied);
        }
        row.append(text.data(), copied, text.end()).end();
    }
}

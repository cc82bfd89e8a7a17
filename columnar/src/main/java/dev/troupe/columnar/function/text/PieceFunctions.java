package dev.troupe.columnar.function.text;

import static dev.troupe.columnar.function.Definition.function;
import static dev.troupe.types.Primitive.BINARY;
import static dev.troupe.types.Primitive.INT;
import static dev.troupe.types.Primitive.STRING;

import dev.troupe.ErrorCode;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.function.Arguments;
import dev.troupe.columnar.function.Definition;
import dev.troupe.columnar.function.FunctionLibrary;
import dev.troupe.columnar.function.kernel.Cursor;
import dev.troupe.columnar.function.kernel.Text;
import dev.troupe.types.DataType;
import java.util.List;

/** Functions that take a text apart at delimiters or positions, or put one together from pieces. */
public final class PieceFunctions {
    private PieceFunctions() {}

    public static List<Definition> definitions() {
        return List.of(
                function(
                                "split_part(text, delimiter, n)",
                                "The nth piece, counted from 1 or back from -1; empty if there is none.")
                        .binds(arguments -> arguments.call(
                                STRING,
                                !(arguments.get(2) instanceof Literal(Long n, DataType _) && n != 0),
                                arguments.as(List.of(STRING, STRING, INT))))
                        .rows(PieceFunctions::part),
                function(
                                "substring_index(text, delimiter, n)",
                                "What comes before the nth delimiter, or for a negative n after the nth from the end.")
                        .takes(STRING, STRING, INT)
                        .returns(STRING)
                        .rows(PieceFunctions::upToDelimiter),
                function(
                                "find_in_set(item, list)",
                                "The position of the item in a list with commas, counted from 1, or 0.")
                        .takes(STRING)
                        .returns(INT)
                        .rows(PieceFunctions::findInSet),
                function(
                                "overlay(text, replacement, start[, length])",
                                "The text with the replacement in place of so many characters from start.")
                        .binds(PieceFunctions::overlay),
                function("repeat(text, n)", "The text n times.")
                        .takes(STRING, INT)
                        .returns(STRING)
                        .rows(PieceFunctions::repeat),
                function("space(n)", "So many spaces.")
                        .binds(arguments -> arguments.bind("repeat", Literal.of(" "), arguments.get(0))),
                function("btrim(text[, characters])", "The text without spaces, or these characters, at either end.")
                        .binds(arguments ->
                                FunctionLibrary.bind("trim", arguments.values().reversed(), arguments.context())),
                function("elt(n, text[, ...])", "The nth of the texts, counted from 1.")
                        .seesNulls()
                        .canFail()
                        .binds(arguments -> {
                            DataType type =
                                    arguments.values().stream().skip(1).allMatch(value -> value.type() == BINARY)
                                            ? BINARY
                                            : STRING;
                            return arguments.call(type, arguments.as(List.of(INT, type)));
                        })
                        .rows(PieceFunctions::choose));
    }

    private static void part(Cursor row) {
        Text text = row.text(0);
        Text delimiter = row.text(1);
        long wanted = row.integer(2);
        if (wanted == 0) {
            row.reject(ErrorCode.INVALID_PARAMETER_VALUE, "asks for piece 0, but pieces are counted from 1 or -1");
        }
        if (wanted < 0) {
            wanted += 2;
            for (int at = next(text, delimiter, text.start());
                    at >= 0;
                    at = next(text, delimiter, at + delimiter.byteLength())) {
                wanted++;
            }
        }
        int start = text.start();
        int end = next(text, delimiter, start);
        for (; wanted > 1 && end >= 0; wanted--) {
            start = end + delimiter.byteLength();
            end = next(text, delimiter, start);
        }
        row.slice(start, wanted != 1 ? start : end < 0 ? text.end() : end);
    }

    private static int next(Text text, Text delimiter, int from) {
        return delimiter.byteLength() == 0 ? -1 : text.find(delimiter, from);
    }

    private static void upToDelimiter(Cursor row) {
        Text text = row.text(0);
        Text delimiter = row.text(1);
        long n = row.integer(2);
        if (n == 0 || delimiter.byteLength() == 0) {
            row.slice(text.start(), text.start());
            return;
        }
        int found = text.findNth(delimiter, n > 0 ? text.start() : text.end(), n);
        row.slice(
                n > 0 || found < 0 ? text.start() : found + delimiter.byteLength(),
                n < 0 || found < 0 ? text.end() : found);
    }

    private static void findInSet(Cursor row) {
        Text item = row.text(0);
        Text list = row.text(1);
        int start = list.start();
        for (int position = 1; start <= list.end(); position++) {
            int comma = list.indexOf(',', start);
            int end = comma < 0 ? list.end() : comma;
            if (end - start == item.byteLength() && list.hasAt(start, item)) {
                row.set(position);
                return;
            }
            start = end + 1;
        }
        row.set(0);
    }

    private static Expression overlay(Arguments arguments) {
        DataType type = arguments.type(0) == BINARY && arguments.type(1) == BINARY ? BINARY : STRING;
        Expression text = arguments.as(0, type);
        Expression replacement = arguments.as(1, type);
        Expression start = arguments.as(2, INT);
        Literal one = new Literal(1L, INT);
        Expression length = arguments.bind("length", replacement);
        if (arguments.size() > 3) {
            Expression given = arguments.as(3, INT);
            length = arguments.bind("if", arguments.bind("<", given, new Literal(0L, INT)), length, given);
        }
        return arguments.bind(
                "concat",
                arguments.bind("substring", text, one, arguments.bind("-", start, one)),
                replacement,
                arguments.bind("substring", text, arguments.bind("+", start, length)));
    }

    private static void repeat(Cursor row) {
        Text text = row.text(0);
        long length = Math.max(0, row.integer(1)) * text.byteLength();
        int start = row.extend(length);
        for (int at = 0; at < length; at += text.byteLength()) {
            System.arraycopy(text.data(), text.start(), row.buffer(), start + at, text.byteLength());
        }
        row.end();
    }

    private static void choose(Cursor row) {
        long n = row.integer(0);
        if (!row.isNull(0) && (n < 1 || n >= row.arguments())) {
            row.reject(ErrorCode.INVALID_PARAMETER_VALUE, "asks for a text outside 1 to " + (row.arguments() - 1));
        } else if (row.isNull(0) || row.isNull((int) n)) {
            row.setNull();
        } else {
            row.append(row.text((int) n)).end();
        }
    }
}

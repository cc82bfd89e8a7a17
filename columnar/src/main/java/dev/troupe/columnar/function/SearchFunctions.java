package dev.troupe.columnar.function;

import static dev.troupe.columnar.function.Definition.function;
import static dev.troupe.columnar.function.Definition.operator;
import static dev.troupe.types.Primitive.BINARY;
import static dev.troupe.types.Primitive.BOOLEAN;
import static dev.troupe.types.Primitive.INT;
import static dev.troupe.types.Primitive.STRING;

import dev.troupe.ErrorCode;
import dev.troupe.columnar.evaluate.Evaluator;
import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.function.kernel.Cursor;
import dev.troupe.columnar.function.kernel.Kernel;
import dev.troupe.columnar.function.kernel.LikePattern;
import dev.troupe.columnar.function.kernel.Needle;
import dev.troupe.columnar.function.kernel.Prepared;
import dev.troupe.columnar.function.kernel.RowFunction;
import dev.troupe.columnar.function.kernel.Text;
import dev.troupe.columnar.function.kernel.TextTest;
import dev.troupe.columnar.vector.Bytes;
import dev.troupe.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Functions that look for a string or a pattern in another. */
final class SearchFunctions {
    private SearchFunctions() {}

    static List<Definition> definitions() {
        return List.of(
                operator(
                                "like(text, pattern[, escape])",
                                "text LIKE pattern [ESCAPE character]",
                                "Whether the text matches, where % is any text and _ any character.")
                        .binds(SearchFunctions::bindLike)
                        .kernel(call -> matching(
                                call,
                                pattern -> LikePattern.compile(pattern, escape(call.arguments()), call.origin()))),
                operator(
                                "ilike(text, pattern[, escape])",
                                "text ILIKE pattern [ESCAPE character]",
                                "As LIKE, but ignoring case.")
                        .binds(arguments -> {
                            List<Expression> lowered = new ArrayList<>(arguments.values());
                            lowered.set(0, arguments.bind("lower", arguments.get(0)));
                            Expression pattern = arguments.bind("lower", arguments.get(1));
                            lowered.set(1, arguments.get(1) instanceof Literal ? Evaluator.fold(pattern) : pattern);
                            return FunctionLibrary.bind("like", lowered, arguments.context());
                        }),
                test(
                        "startswith(text, prefix)",
                        "Whether the text starts with the prefix.",
                        needle -> needle::isPrefix,
                        row -> row.set(row.text(0).hasAt(row.text(0).start(), row.text(1)))),
                test(
                        "endswith(text, suffix)",
                        "Whether the text ends with the suffix.",
                        needle -> needle::isSuffix,
                        row -> row.set(row.text(0)
                                .hasAt(row.text(0).end() - row.text(1).byteLength(), row.text(1)))),
                test(
                        "contains(text, part)",
                        "Whether the part occurs in the text.",
                        needle -> (data, start, end) -> needle.find(data, start, end) >= 0,
                        row -> row.set(row.text(0).find(row.text(1), row.text(0).start()) >= 0)),
                function(
                                "instr(text, part[, start[, occurrence]])",
                                "The position of the part in the text, counted from 1, or 0. A negative start searches backwards.")
                        .binds(arguments ->
                                arguments.call(INT, arguments.size() > 3, arguments.as(List.of(STRING, STRING, INT))))
                        .rows(SearchFunctions::instr),
                function("locate(part, text[, start])", "The position of the part in the text from start on, or 0.")
                        .alias("position")
                        .takes(STRING, STRING, INT)
                        .returns(INT)
                        .seesNulls()
                        .rows(SearchFunctions::locate));
    }

    private static Definition test(
            String usage, String description, Function<Needle, TextTest> constant, RowFunction general) {
        return function(usage, description)
                .binds(arguments -> arguments.call(
                        BOOLEAN, arguments.allAs(StringFunctions.areAllBinary(arguments.values()) ? BINARY : STRING)))
                .kernel(call -> call.arguments().get(1) instanceof Literal(Bytes part, DataType _)
                        ? Kernel.texts(constant.apply(new Needle(part.array())))
                        : Kernel.rows(call, general));
    }

    private static void locate(Cursor row) {
        boolean hasStart = row.arguments() > 2;
        if (hasStart && row.isNull(2)) {
            row.set(0);
        } else if (row.isNull(0) || row.isNull(1)) {
            row.setNull();
        } else {
            row.set(position(row.text(1), row.text(0), hasStart ? row.integer(2) : 1));
        }
    }

    private static void instr(Cursor row) {
        Text text = row.text(0);
        Text part = row.text(1);
        long start = row.arguments() > 2 ? row.integer(2) : 1;
        long occurrence = row.arguments() > 3 ? row.integer(3) : 1;
        long skipped = start > 0 ? start - 1 : text.length() + start;
        if (occurrence < 1) {
            row.reject(ErrorCode.INVALID_PARAMETER_VALUE, "asks for an occurrence below 1");
        } else if (start == 0 || part.byteLength() == 0 || skipped < 0) {
            row.set(start != 0 && part.byteLength() == 0);
        } else {
            int found = text.findNth(part, text.skip(text.start(), skipped), start > 0 ? occurrence : -occurrence);
            row.set(found < 0 ? 0 : text.charactersBefore(found) + 1L);
        }
    }

    private static int position(Text text, Text part, long start) {
        if (start < 1 || part.byteLength() == 0) {
            return start < 1 ? 0 : 1;
        }
        int found = text.find(part, text.skip(text.start(), start - 1));
        return found < 0 ? 0 : text.charactersBefore(found) + 1;
    }

    private static Expression bindLike(Arguments arguments) {
        List<Expression> operands = new ArrayList<>(List.of(arguments.as(0, STRING), arguments.as(1, STRING)));
        if (arguments.size() > 2) {
            Object escape = arguments.constant(2, STRING);
            if (escape == null || escape.toString().codePoints().count() != 1) {
                throw arguments.invalid("The escape of LIKE must be one character.");
            }
            if (!escape.toString().equals("\\")) {
                operands.add(new Literal(escape, STRING));
            }
        }
        return arguments.callPrepared(BOOLEAN, List.copyOf(operands), 1);
    }

    private static int escape(List<Expression> operands) {
        return operands.size() > 2 && operands.get(2) instanceof Literal(Bytes escape, DataType _)
                ? escape.toString().codePointAt(0)
                : '\\';
    }

    private static Kernel matching(Call call, Function<String, TextTest> compiler) {
        if (call.arguments().get(1) instanceof Literal(Bytes pattern, DataType _)) {
            return Kernel.texts(compiler.apply(pattern.toString()));
        }
        Prepared<TextTest> test = new Prepared<>(call, 1, compiler);
        return Kernel.rows(
                call,
                row -> row.set(test.of(row)
                        .test(
                                row.text(0).data(),
                                row.text(0).start(),
                                row.text(0).end())));
    }
}

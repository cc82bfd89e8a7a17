package dev.troupe.columnar.function.text;

import static dev.troupe.columnar.function.Definition.function;
import static dev.troupe.types.Primitive.BOOLEAN;
import static dev.troupe.types.Primitive.INT;
import static dev.troupe.types.Primitive.STRING;

import dev.troupe.ErrorCode;
import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.function.Arguments;
import dev.troupe.columnar.function.Definition;
import dev.troupe.columnar.function.kernel.Cursor;
import dev.troupe.columnar.function.kernel.Prepared;
import dev.troupe.columnar.function.kernel.RowFunction;
import dev.troupe.columnar.function.kernel.Text;
import dev.troupe.columnar.vector.ArrayBuilder;
import dev.troupe.columnar.vector.Bytes;
import dev.troupe.columnar.vector.BytesBuilder;
import dev.troupe.types.ArrayType;
import dev.troupe.types.DataType;
import java.util.List;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** Functions of Java regular expressions. */
public final class RegexFunctions {
    private static final Literal ONE = new Literal(1L, INT);

    private RegexFunctions() {}

    public static List<Definition> definitions() {
        return List.of(
                matching(
                                "rlike(text, regex)",
                                "Whether a part of the text matches the Java regular expression.",
                                BOOLEAN)
                        .alias("regexp", "regexp_like")
                        .rowsFor(call -> {
                            Prepared<Regex> regex = regex(call);
                            return row ->
                                    row.set(regex.of(row).over(row.text(0)).find());
                        }),
                matching("regexp_count(text, regex)", "The number of matches.", INT)
                        .rowsFor(RegexFunctions::count),
                matching(
                                "regexp_instr(text, regex[, group])",
                                "The position of the first match, counted from 1, or 0.",
                                INT)
                        .rowsFor(call -> {
                            Prepared<Regex> regex = regex(call);
                            return row -> {
                                Matcher matcher = regex.of(row).over(row.text(0));
                                row.set(matcher.find() ? matcher.start() + 1L : 0);
                            };
                        }),
                function("regexp_substr(text, regex)", "The first match, or NULL.")
                        .binds(arguments -> arguments.bind(
                                "nullif",
                                arguments.bind(
                                        "regexp_extract", arguments.get(0), arguments.get(1), new Literal(0L, INT)),
                                Literal.of(""))),
                function(
                                "regexp_extract(text, regex[, group])",
                                "Group 1, or this group, of the first match; empty if there is none.")
                        .binds(arguments -> bindExtract(arguments, STRING))
                        .rowsFor(RegexFunctions::extract),
                function("regexp_extract_all(text, regex[, group])", "Group 1, or this group, of every match.")
                        .binds(arguments -> bindExtract(arguments, new ArrayType(STRING)))
                        .rowsFor(RegexFunctions::extractAll),
                function(
                                "regexp_replace(text, regex, replacement[, start])",
                                "The text with each match from start on replaced; $1 stands for group 1.")
                        .binds(RegexFunctions::bindReplace)
                        .rowsFor(RegexFunctions::replace));
    }

    private static Definition matching(String usage, String description, DataType result) {
        return function(usage, description)
                .binds(arguments -> arguments.callPrepared(result, arguments.as(List.of(STRING, STRING, INT)), 1));
    }

    private static Prepared<Regex> regex(Call call) {
        return new Prepared<>(call, 1, Regex::new);
    }

    private static RowFunction count(Call call) {
        Prepared<Regex> regex = regex(call);
        return row -> {
            Matcher matcher = regex.of(row).over(row.text(0));
            int count = 0;
            while (matcher.find()) {
                count++;
            }
            row.set(count);
        };
    }

    private static @Nullable Matcher constantMatcher(Expression pattern) {
        return pattern instanceof Literal(Bytes text, DataType _) ? new Regex(text.toString()).over(Text.of("")) : null;
    }

    private static Expression bindExtract(Arguments arguments, DataType result) {
        Expression group = arguments.size() > 2 ? arguments.as(2, INT) : ONE;
        Matcher matcher = constantMatcher(arguments.as(1, STRING));
        boolean safe = group instanceof Literal(Long number, DataType _)
                && number >= 0
                && matcher != null
                && number <= matcher.groupCount();
        return arguments.call(result, !safe, List.of(arguments.as(0, STRING), arguments.as(1, STRING), group));
    }

    private static int group(Cursor row, Matcher matcher) {
        if (row.integer(2) < 0 || row.integer(2) > matcher.groupCount()) {
            row.reject(ErrorCode.INVALID_PARAMETER_VALUE, "asks for a group outside 0 to " + matcher.groupCount());
        }
        return (int) row.integer(2);
    }

    private static RowFunction extract(Call call) {
        Prepared<Regex> prepared = regex(call);
        return row -> {
            Regex regex = prepared.of(row);
            Matcher matcher = regex.over(row.text(0));
            if (matcher.find()) {
                int group = group(row, matcher);
                regex.append(row, matcher.start(group), matcher.end(group));
            }
            row.end();
        };
    }

    private static RowFunction extractAll(Call call) {
        Prepared<Regex> prepared = regex(call);
        return row -> {
            Regex regex = prepared.of(row);
            Matcher matcher = regex.over(row.text(0));
            ArrayBuilder matches = (ArrayBuilder) row.builder();
            while (matcher.find()) {
                int group = group(row, matcher);
                regex.append((BytesBuilder) matches.elements(), matcher.start(group), matcher.end(group));
            }
            matches.endRow();
        };
    }

    private static Expression bindReplace(Arguments arguments) {
        Literal start = arguments.size() > 3 ? new Literal(arguments.constant(3, INT), INT) : ONE;
        if (start.value() instanceof Long position && position < 1) {
            throw arguments.invalid("The start of regexp_replace is counted from 1.");
        }
        Expression replacement = arguments.as(2, STRING);
        Matcher matcher = constantMatcher(arguments.as(1, STRING));
        boolean safe = matcher != null
                && replacement instanceof Literal(Bytes text, DataType _)
                && new Replacement(text.toString(), matcher).isValid();
        return arguments.call(
                STRING, !safe, List.of(arguments.as(0, STRING), arguments.as(1, STRING), replacement, start));
    }

    private static RowFunction replace(Call call) {
        Prepared<Replacer> prepared = new Prepared<>(call, 1, pattern -> {
            Regex regex = new Regex(pattern);
            Matcher groups = regex.over(Text.of(""));
            return new Replacer(regex, new Prepared<>(call, 2, text -> new Replacement(text, groups)));
        });
        return row -> {
            Replacer replacer = prepared.of(row);
            Regex regex = replacer.regex();
            Matcher matcher = regex.over(row.text(0));
            int start = (int) row.integer(3) - 1;
            if (start > 0 && start >= regex.length()) {
                row.append(row.text(0)).end();
                return;
            }
            matcher.region(start, regex.length());
            int copied = 0;
            while (matcher.find()) {
                replacer.replacement().of(row).append(regex.append(row, copied, matcher.start()), regex, matcher);
                copied = matcher.end();
            }
            regex.append(row, copied, regex.length()).end();
        };
    }

    private record Replacer(Regex regex, Prepared<Replacement> replacement) {}
}

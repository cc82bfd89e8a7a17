package dev.troupe.columnar.function.text;

import static dev.troupe.columnar.function.Definition.function;
import static dev.troupe.columnar.function.Definition.internal;
import static dev.troupe.types.Primitive.INT;
import static dev.troupe.types.Primitive.STRING;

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
import dev.troupe.columnar.vector.ArrayVector;
import dev.troupe.columnar.vector.BytesBuilder;
import dev.troupe.columnar.vector.StructBuilder;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.types.ArrayType;
import dev.troupe.types.MapType;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Functions between a text and the array of its pieces. */
public final class SplitFunctions {
    private static final ArrayType TEXTS = new ArrayType(STRING);
    /** A pattern that matches only itself, perhaps with one escaped sign, is looked for as bytes. */
    private static final Pattern PLAIN = Pattern.compile("[^\\\\.$|()\\[\\]{}^?*+]+|\\\\\\p{Punct}");

    /** Finds the pieces of one text. */
    private interface Splitter {
        void split(Text text, long limit, BytesBuilder pieces);
    }

    private SplitFunctions() {}

    public static List<Definition> definitions() {
        return List.of(
                function(
                                "split(text, pattern[, limit])",
                                "The pieces between the matches of a regular expression; with a positive limit, at most so many.")
                        .binds(arguments -> arguments.call(
                                TEXTS,
                                !(arguments.get(1) instanceof Literal),
                                arguments.as(List.of(STRING, STRING, INT))))
                        .rowsFor(SplitFunctions::split),
                function(
                                "str_to_map(text[, pair_pattern[, key_pattern]])",
                                "A map of pairs such as 'a:1,b:2'. The patterns are regular expressions, by default ',' and ':'.")
                        .binds(SplitFunctions::toMap),
                internal("split_pairs(texts, pattern)")
                        .takes(TEXTS, STRING)
                        .returns(new ArrayType(new MapType(STRING, STRING).entryType()))
                        .canFail()
                        .rowsFor(SplitFunctions::pairs),
                function(
                                "array_join(array, separator[, null_text])",
                                "The elements with the separator between them. NULL is left out, unless there is a text for it.")
                        .takes(TEXTS, STRING)
                        .returns(STRING)
                        .rows(SplitFunctions::join),
                function("reverse(x)", "The characters of a text, or the elements of an array, in reverse order.")
                        .binds(arguments -> arguments.type(0) instanceof ArrayType
                                ? arguments.bind("array_reverse", arguments.get(0))
                                : arguments.call(STRING, arguments.allAs(STRING)))
                        .rows(CharacterFunctions::reverse));
    }

    private static RowFunction split(Call call) {
        Prepared<Splitter> splitter = new Prepared<>(call, 1, SplitFunctions::splitter);
        return row -> {
            ArrayBuilder result = (ArrayBuilder) row.builder();
            splitter.of(row)
                    .split(row.text(0), row.arguments() == 3 ? row.integer(2) : 0, (BytesBuilder) result.elements());
            result.endRow();
        };
    }

    private static Splitter splitter(String pattern) {
        if (pattern.isEmpty()) {
            return SplitFunctions::characters;
        }
        if (PLAIN.matcher(pattern).matches()) {
            Text delimiter = Text.of(pattern.startsWith("\\") ? pattern.substring(1) : pattern);
            return (text, limit, pieces) -> atDelimiter(text, delimiter, limit, pieces);
        }
        Regex regex = new Regex(pattern);
        return (text, limit, pieces) -> atMatches(text, regex, limit, pieces);
    }

    private static void characters(Text text, long limit, BytesBuilder pieces) {
        int from = text.start();
        for (long count = 1; count != limit && from < text.end() && text.next(from) < text.end(); count++) {
            pieces.appendBytes(text.data(), from, text.next(from));
            from = text.next(from);
        }
        pieces.appendBytes(text.data(), from, text.end());
    }

    private static void atDelimiter(Text text, Text delimiter, long limit, BytesBuilder pieces) {
        int from = text.start();
        int found = text.find(delimiter, from);
        for (long count = 1; count != limit && found >= 0; count++) {
            pieces.appendBytes(text.data(), from, found);
            from = found + delimiter.byteLength();
            found = text.find(delimiter, from);
        }
        pieces.appendBytes(text.data(), from, text.end());
    }

    private static void atMatches(Text text, Regex regex, long limit, BytesBuilder pieces) {
        Matcher matcher = regex.over(text);
        int from = 0;
        long count = 1;
        while (count != limit && matcher.find()) {
            // As in String.split, an empty match at the start cuts nothing off.
            if (matcher.end() > 0) {
                regex.append(pieces, from, matcher.start());
                from = matcher.end();
                count++;
            }
        }
        regex.append(pieces, from, regex.length());
    }

    private static Expression toMap(Arguments arguments) {
        Expression pairs =
                arguments.bind("split", arguments.get(0), arguments.size() > 1 ? arguments.get(1) : Literal.of(","));
        return arguments.bind(
                "map_from_entries",
                arguments.bind("split_pairs", pairs, arguments.size() > 2 ? arguments.get(2) : Literal.of(":")));
    }

    private static RowFunction pairs(Call call) {
        Prepared<Splitter> splitter = new Prepared<>(call, 1, SplitFunctions::splitter);
        BytesBuilder halves = (BytesBuilder) VectorBuilder.unreserved(STRING);
        return row -> {
            ArrayVector texts = (ArrayVector) row.vector(0);
            ArrayBuilder result = (ArrayBuilder) row.builder();
            StructBuilder entries = (StructBuilder) result.elements();
            for (int i = texts.starts()[row.index()]; i < texts.ends()[row.index()]; i++) {
                halves.clear();
                splitter.of(row).split(row.element(texts, i), 2, halves);
                for (int half = 0; half < halves.size(); half++) {
                    entries.field(half).appendRow(halves.vector(), half);
                }
                entries.endRow();
            }
            result.endRow();
        };
    }

    private static void join(Cursor row) {
        ArrayVector texts = (ArrayVector) row.vector(0);
        boolean first = true;
        for (int i = texts.starts()[row.index()]; i < texts.ends()[row.index()]; i++) {
            boolean isNull = texts.elements().isNull(i);
            if (!isNull || row.arguments() == 3) {
                (first ? row : row.append(row.text(1))).append(isNull ? row.text(2) : row.element(texts, i));
                first = false;
            }
        }
        row.end();
    }
}

package dev.troupe.optimizer.sql;

import dev.troupe.TroupeException;
import dev.troupe.optimizer.sql.grammar.SqlGrammar;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.TypeContext;
import dev.troupe.optimizer.sql.grammar.SqlLexer;
import dev.troupe.types.DataType;
import dev.troupe.types.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;

/** Reads the names of types. The grammar finds where one ends, and {@link DataType#fromDDL} says what it means. */
final class TypeReader {
    private static final Set<String> NESTED = Set.of("ARRAY", "MAP", "STRUCT");

    private TypeReader() {}

    static DataType type(TypeContext type, Source source) {
        return read(type, words(type).collect(Collectors.joining(" ")), source);
    }

    static StructType columns(SqlGrammar.ColumnTypesContext columns, Source source) {
        return (StructType) read(
                columns,
                columns.fieldType().stream()
                        .map(field -> words(field).collect(Collectors.joining(" ")))
                        .collect(Collectors.joining(", ", "STRUCT<", ">")),
                source);
    }

    private static DataType read(ParserRuleContext node, String text, Source source) {
        try {
            return DataType.fromDDL(text);
        } catch (TroupeException e) {
            throw e.at(source.origin(node));
        }
    }

    /** The tokens, with each {@code >>} that closes nested types as two. */
    static List<Token> separateClosings(List<Token> tokens) {
        List<Token> result = new ArrayList<>(tokens.size());
        int open = 0;
        for (Token token : tokens) {
            int type = token.getType();
            if (open > 0
                    && (type == SqlLexer.SHIFT_RIGHT
                            || type == SqlLexer.SHIFT_RIGHT_UNSIGNED
                            || type == SqlLexer.GREATER)) {
                for (int at = token.getStartIndex(); at <= token.getStopIndex(); at++) {
                    CommonToken closing = new CommonToken(token);
                    closing.setType(SqlLexer.GREATER);
                    closing.setStartIndex(at);
                    closing.setStopIndex(at);
                    closing.setText(">");
                    result.add(closing);
                    open = Math.max(0, open - 1);
                }
                continue;
            }
            if (type == SqlLexer.LESS
                    && !result.isEmpty()
                    && NESTED.contains(result.getLast().getText().toUpperCase(Locale.ROOT))) {
                open++;
            }
            result.add(token);
        }
        return result;
    }

    private static Stream<String> words(ParseTree node) {
        return node.getChildCount() == 0
                ? Stream.of(node.getText())
                : IntStream.range(0, node.getChildCount())
                        .mapToObj(node::getChild)
                        .flatMap(TypeReader::words);
    }
}

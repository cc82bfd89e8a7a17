package dev.troupe.optimizer.sql;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.IntervalTypeContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.NamedTypeContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.TypeContext;
import dev.troupe.text.Suggestions;
import dev.troupe.types.CharType;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.Primitive;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Reads the names of types. */
final class TypeReader {
    private static final DecimalType DEFAULT_DECIMAL = new DecimalType(10, 0);
    private static final List<String> NAMES = Stream.concat(
                    Arrays.stream(Primitive.values()).map(Primitive::sql), Stream.of("DECIMAL", "CHAR", "VARCHAR"))
            .toList();

    private TypeReader() {}

    static DataType type(TypeContext type, Source source) {
        try {
            if (type instanceof IntervalTypeContext interval) {
                return Intervals.type(
                        interval.TIME_UNIT().getFirst().getText(),
                        interval.TIME_UNIT().getLast().getText());
            }
            List<Integer> sizes = ((NamedTypeContext) type)
                    .NUMBER().stream()
                            .map(size -> Integer.valueOf(size.getText()))
                            .toList();
            return named(type.start.getText().toUpperCase(Locale.ROOT), sizes);
        } catch (NumberFormatException _) {
            throw source.invalid("The size of a type must be an INT.", type);
        } catch (TroupeException e) {
            throw e.at(source.origin(type));
        }
    }

    private static DataType named(String name, List<Integer> sizes) {
        return switch (name) {
            case "DECIMAL", "DEC", "NUMERIC" ->
                sizes.isEmpty()
                        ? DEFAULT_DECIMAL
                        : new DecimalType(sizes.getFirst(), sizes.size() == 1 ? 0 : sizes.get(1));
            case "CHAR", "CHARACTER", "VARCHAR" -> {
                if (sizes.size() != 1) {
                    throw new TroupeException(
                            ErrorCode.PARSE_SYNTAX_ERROR, name + " needs a length, as in " + name + "(10).");
                }
                yield new CharType(sizes.getFirst(), name.equals("VARCHAR"));
            }
            default -> {
                Primitive type = primitive(name);
                if (!sizes.isEmpty()) {
                    throw new TroupeException(ErrorCode.PARSE_SYNTAX_ERROR, name + " takes no size.");
                }
                yield type;
            }
        };
    }

    private static Primitive primitive(String name) {
        return switch (name) {
            case "VOID" -> Primitive.VOID;
            case "BOOLEAN" -> Primitive.BOOLEAN;
            case "TINYINT", "BYTE" -> Primitive.TINYINT;
            case "SMALLINT", "SHORT" -> Primitive.SMALLINT;
            case "INT", "INTEGER" -> Primitive.INT;
            case "BIGINT", "LONG" -> Primitive.BIGINT;
            case "FLOAT", "REAL" -> Primitive.FLOAT;
            case "DOUBLE" -> Primitive.DOUBLE;
            case "STRING" -> Primitive.STRING;
            case "BINARY" -> Primitive.BINARY;
            case "DATE" -> Primitive.DATE;
            case "TIMESTAMP", "TIMESTAMP_LTZ" -> Primitive.TIMESTAMP;
            case "TIMESTAMP_NTZ" -> Primitive.TIMESTAMP_NTZ;
            default ->
                throw new TroupeException(
                        ErrorCode.UNSUPPORTED_FEATURE,
                        "Troupe has no type " + name + "." + Suggestions.didYouMean(name, NAMES));
        };
    }
}

package dev.troupe.optimizer.analyze;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.syntax.Expr;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructType;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The syntax that names the fields of structs. */
final class Structs {
    private Structs() {}

    /** The value at the end of a path of fields, such as {@code b.c} of {@code a}. */
    static Expression fields(Expression value, List<String> path, Analysis analysis, Origin origin) {
        Expression result = value;
        for (String field : path) {
            result = analysis.call(".", List.of(result, Sources.literal(field, Primitive.STRING)), origin);
        }
        return result;
    }

    /** The names that {@code s.*} stands for, or null unless {@code s} is a struct rather than a table. */
    static @Nullable List<Expr> expand(Expr.Star star, Scope scope, Analysis analysis) {
        List<String> parts = star.qualifier();
        if (parts.isEmpty()
                || Stream.concat(scope.hidden().stream(), scope.fields().stream())
                        .anyMatch(field -> field.isIn(parts))) {
            return null;
        }
        for (int length = parts.size(); length > 0; length--) {
            Field column = scope.find(parts.subList(0, length), star.origin());
            if (column != null) {
                DataType type = fields(column.column(), parts.subList(length, parts.size()), analysis, star.origin())
                        .type();
                if (!(type instanceof StructType struct)) {
                    throw new TroupeException(
                            ErrorCode.DATATYPE_MISMATCH,
                            "Only a struct or a table has a `*`, and `%s` is %s."
                                    .formatted(String.join(".", parts), type.sql()),
                            star.origin());
                }
                return struct.names().stream()
                        .<Expr>map(name -> new Expr.Name(
                                Stream.concat(parts.stream(), Stream.of(name)).toList(), star.origin()))
                        .toList();
            }
        }
        return null;
    }

    /** The name that an argument of {@code struct} or {@code arrays_zip} gives its field, if any. */
    static @Nullable String fieldName(Expr argument) {
        return switch (argument) {
            case Expr.Alias alias -> alias.name();
            case Expr.Name name -> name.parts().getLast();
            case Expr.TaggedName name -> name.name();
            case Expr.Call call
            when (call.name().equals(".") || call.name().equals("[]"))
                    && call.arguments().getLast() instanceof Expr.Literal(String name, var _) -> name;
            default -> null;
        };
    }
}

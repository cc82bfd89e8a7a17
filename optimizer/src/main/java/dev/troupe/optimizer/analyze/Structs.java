package dev.troupe.optimizer.analyze;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.syntax.Expr;
import dev.troupe.types.ArrayType;
import dev.troupe.types.DataType;
import dev.troupe.types.MapType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.util.ArrayList;
import java.util.Collections;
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

    /** Whether a value of this type has that path of fields. A map may have any key, and NULL any field. */
    static boolean has(DataType type, List<String> path) {
        return path.isEmpty()
                || switch (type) {
                    case StructType struct ->
                        struct.fields().stream()
                                .anyMatch(field -> field.name().equalsIgnoreCase(path.getFirst())
                                        && has(field.dataType(), path.subList(1, path.size())));
                    case ArrayType array -> has(array.elementType(), path);
                    default -> type instanceof MapType || type == Primitive.VOID;
                };
    }

    /** What a star stands for if it is that of a struct, or leaves out fields of structs; null for a plain one. */
    static @Nullable List<Expr> expand(Expr.Star star, Scope scope, Analysis analysis) {
        List<Part> parts = fieldsOfStruct(star, scope, analysis);
        if (parts == null) {
            if (star.except().stream()
                    .allMatch(name -> name.parts().size() == 1
                            || !scope.findAll(name.parts()).isEmpty())) {
                return null;
            }
            parts = scope.expand(new Expr.Star(star.qualifier(), star.origin())).stream()
                    .map(field -> new Part(concat(field.qualifier(), field.name()), field.column(), new ArrayList<>()))
                    .toList();
        }
        for (Expr.Name name : star.except()) {
            leaveOut(name, parts, analysis);
        }
        return parts.stream()
                .filter(part -> !part.dropped().contains(List.of()))
                .map(part -> part.written(star.origin()))
                .toList();
    }

    static boolean isOfStruct(Expr.Star star, Scope scope, Analysis analysis) {
        return fieldsOfStruct(star, scope, analysis) != null;
    }

    /** A column or a field that a star lists, and the paths inside it that are left out. The empty path is all of it. */
    private record Part(List<String> name, Expression value, List<List<String>> dropped) {
        Expr written(Origin origin) {
            return dropped.isEmpty()
                    ? new Expr.Name(name, origin)
                    : new Expr.Alias(without(name, value.type(), dropped, origin), name.getLast());
        }

        /** As in Spark, a struct that loses fields is made anew, so a NULL becomes a struct of NULLs. */
        private static Expr without(List<String> name, DataType type, List<List<String>> paths, Origin origin) {
            if (paths.isEmpty()) {
                return new Expr.Name(name, origin);
            }
            if (!(type instanceof StructType struct)) {
                throw new TroupeException(
                        ErrorCode.DATATYPE_MISMATCH,
                        "EXCEPT can leave out only the fields of structs, and `" + String.join(".", name) + "` is "
                                + type.sql() + ".",
                        origin);
            }
            List<Expr> kept = new ArrayList<>();
            for (StructField field : struct.fields()) {
                List<List<String>> inside = paths.stream()
                        .filter(path -> path.getFirst().equalsIgnoreCase(field.name()))
                        .map(path -> path.subList(1, path.size()))
                        .toList();
                if (!inside.contains(List.of())) {
                    kept.add(new Expr.Alias(
                            without(concat(name, field.name()), field.dataType(), inside, origin), field.name()));
                }
            }
            return new Expr.Call("struct", kept, origin);
        }
    }

    private static @Nullable List<Part> fieldsOfStruct(Expr.Star star, Scope scope, Analysis analysis) {
        List<String> name = star.qualifier();
        if (name.isEmpty()
                || Stream.concat(scope.hidden().stream(), scope.fields().stream())
                        .anyMatch(field -> field.isIn(name))) {
            return null;
        }
        for (int length = name.size(); length > 0; length--) {
            Field column = scope.find(name.subList(0, length), star.origin());
            if (column != null) {
                Expression value = fields(column.column(), name.subList(length, name.size()), analysis, star.origin());
                if (!(value.type() instanceof StructType struct)) {
                    throw new TroupeException(
                            ErrorCode.DATATYPE_MISMATCH,
                            "Only a struct or a table has a `*`, and `%s` is %s."
                                    .formatted(
                                            String.join(".", name), value.type().sql()),
                            star.origin());
                }
                return struct.names().stream()
                        .map(field -> new Part(
                                concat(name, field),
                                fields(value, List.of(field), analysis, star.origin()),
                                new ArrayList<>()))
                        .toList();
            }
        }
        return null;
    }

    private static void leaveOut(Expr.Name excepted, List<Part> parts, Analysis analysis) {
        List<String> name = excepted.parts().stream().map(Scope::key).toList();
        for (int length = name.size(); length > 0; length--) {
            for (Part part : parts) {
                List<String> own = part.name().stream().map(Scope::key).toList();
                if (own.size() >= length
                        && own.subList(own.size() - length, own.size()).equals(name.subList(0, length))) {
                    List<String> path = name.subList(length, name.size());
                    fields(part.value(), path, analysis, excepted.origin());
                    if (part.dropped().stream()
                            .anyMatch(other -> Collections.indexOfSubList(other, path) == 0
                                    || Collections.indexOfSubList(path, other) == 0)) {
                        throw new TroupeException(
                                ErrorCode.INVALID_QUERY,
                                "EXCEPT names `" + String.join(".", excepted.parts()) + "` twice.",
                                excepted.origin());
                    }
                    part.dropped().add(path);
                    return;
                }
            }
        }
        throw Scope.unresolved(excepted.parts(), List.of(), excepted.origin());
    }

    private static List<String> concat(List<String> start, String last) {
        return Stream.concat(start.stream(), Stream.of(last)).toList();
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

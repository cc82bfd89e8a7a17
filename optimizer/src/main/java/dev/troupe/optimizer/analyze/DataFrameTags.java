package dev.troupe.optimizer.analyze;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.syntax.Expr;
import dev.troupe.syntax.Relation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the column behind {@code dataFrame.col("x")}. */
final class DataFrameTags {
    /** One place where a DataFrame stands in the query. */
    private record Use(Scope scope, boolean joinedDirectly) {}

    private final Map<Long, List<Use>> uses = new HashMap<>();
    private final Map<ColumnRef, ColumnRef> successors = new HashMap<>();

    void add(long tag, Scope scope) {
        uses.computeIfAbsent(tag, _ -> new ArrayList<>(1)).add(new Use(scope, false));
    }

    /** Notes that the relation, which was just analyzed, is an input of a join. */
    void joined(Relation input) {
        if (input instanceof Relation.Tagged tagged) {
            List<Use> all = Objects.requireNonNull(uses.get(tagged.tag()));
            all.add(new Use(all.removeLast().scope(), true));
        }
    }

    /** Notes that above a set operation, {@code successor} is what {@code column} of its first input has become. */
    void succeed(ColumnRef column, ColumnRef successor) {
        if (!column.equals(successor)) {
            successors.putIfAbsent(column, successor);
        }
    }

    /** The column, if {@code scope} still has it. */
    @Nullable
    Field find(Expr.TaggedName name, Scope scope) {
        List<Field> fields = findAll(name, scope);
        return fields.isEmpty() ? null : fields.getFirst();
    }

    /**
     * The columns that {@code scope} still has of those named, which are several for {@code *}. In a join of a DataFrame
     * with one made from it, the name is that of the input that is the DataFrame itself.
     */
    List<Field> findAll(Expr.TaggedName name, Scope scope) {
        List<Use> candidates = uses.getOrDefault(name.tag(), List.of()).stream()
                .filter(use -> !fields(use, name, scope).isEmpty())
                .toList();
        List<Use> chosen = candidates.size() > 1
                ? candidates.stream().filter(Use::joinedDirectly).toList()
                : candidates;
        if (candidates.size() > 1 && chosen.size() != 1) {
            throw new TroupeException(
                    ErrorCode.AMBIGUOUS_REFERENCE,
                    "`%s` is ambiguous: its DataFrame is on both sides of a join. Name the sides with as(\"a\") and write col(\"a.%1$s\")."
                            .formatted(name.name()),
                    name.origin());
        }
        return chosen.isEmpty() ? List.of() : fields(chosen.getFirst(), name, scope);
    }

    static boolean isStar(Expr.TaggedName name) {
        return name.name().equals("*");
    }

    private List<Field> fields(Use use, Expr.TaggedName name, Scope scope) {
        List<Field> named = isStar(name) ? use.scope().fields() : lookUp(use.scope(), name);
        List<Field> present = new ArrayList<>();
        for (Field field : named) {
            ColumnRef column = field.column();
            while (column != null && !scope.has(column)) {
                column = successors.get(column);
            }
            if (column != null) {
                present.add(field.withColumn(column));
            }
        }
        return present;
    }

    private static List<Field> lookUp(Scope scope, Expr.TaggedName name) {
        Field field = scope.find(List.of(name.name()), name.origin());
        if (field == null && name.name().contains(".")) {
            field = scope.find(List.of(name.name().split("\\.", -1)), name.origin());
        }
        return field == null ? List.of() : List.of(field);
    }
}

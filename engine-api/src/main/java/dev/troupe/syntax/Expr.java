package dev.troupe.syntax;

import dev.troupe.Origin;
import dev.troupe.types.DataType;
import dev.troupe.udf.UserFunction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression as the user wrote it. */
public sealed interface Expr {
    /** A function with {@code OVER}. */
    record Windowed(Expr function, Over over, Origin origin) implements Expr {}

    /** Stands as the only key of a grouping that has several sets of keys; an error anywhere else. */
    record Grouping(GroupingSets sets) implements Expr {}
    /** A constant, held as {@link dev.troupe.Row} holds a value of that type. */
    record Literal(@Nullable Object value, DataType type) implements Expr {}

    /** A constant such as {@code TIMESTAMP '2024-05-01 12:00'}, still as text: its value may depend on the time zone. */
    record TypedLiteral(String text, DataType type, Origin origin) implements Expr {}

    /** A column, perhaps qualified: {@code o.total} is {@code [o, total]}. */
    record Name(List<String> parts, Origin origin) implements Expr {}

    /** A column of one particular DataFrame: the input marked by the {@link Relation.Tagged} with this tag. */
    record TaggedName(long tag, String name, Origin origin) implements Expr {}

    /** {@code *} or {@code t.*}; also the argument of {@code count(*)}. */
    record Star(List<String> qualifier, List<Name> except, Origin origin) implements Expr {
        public Star(List<String> qualifier, Origin origin) {
            this(qualifier, List.of(), origin);
        }
    }

    record Alias(Expr value, String name) implements Expr {}

    /** The names for the columns of a generator, as in {@code posexplode(a) AS (i, x)}. */
    record Aliases(Expr value, List<String> names) implements Expr {}

    /**
     * A scalar or aggregate function, or an operator. Operators go by these names: {@code + - * / % div negative
     * = != < <= > >= <=> and or not isnull isnotnull like ilike}, {@code between(value, low, high)} and
     * {@code in(value, items...)}; {@code [](value, key)} and {@code .(value, field)}.
     */
    record Call(
            String name,
            List<Expr> arguments,
            boolean distinct,
            @Nullable Expr filter,
            Origin origin) implements Expr {
        public Call(String name, List<Expr> arguments, Origin origin) {
            this(name, arguments, false, null, origin);
        }
    }

    /** A call of a function that has no name in the session. */
    record UserCall(UserFunction function, List<Expr> arguments, Origin origin) implements Expr {}

    /** {@code CAST}, or with {@code lenient} {@code TRY_CAST}. */
    record Cast(Expr value, DataType type, boolean lenient, Origin origin) implements Expr {}

    /** A cast to a type that is still SQL text, such as {@code decimal(10,2)}. */
    record CastToNamed(Expr value, String type, boolean lenient, Origin origin) implements Expr {}

    record Case(List<When> branches, @Nullable Expr otherwise, Origin origin) implements Expr {}

    /** An argument of a higher-order function, such as {@code (x, i) -> x + i}. */
    record Lambda(List<String> parameters, Expr body, Origin origin) implements Expr {}

    record When(Expr condition, Expr result) {}

    record ScalarSubquery(Relation query, Origin origin) implements Expr {}

    record Exists(Relation query, Origin origin) implements Expr {}

    record InSubquery(List<Expr> values, Relation query, Origin origin) implements Expr {}

    /** SQL text given to a DataFrame call: an expression, perhaps with an alias. */
    record Sql(String text, Origin origin) implements Expr {}

    /** A key of {@link Relation.Sort}; an error anywhere else. */
    record SortKey(Expr value, boolean ascending, boolean nullsFirst) implements Expr {}
}

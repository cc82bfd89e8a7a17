package dev.troupe.columnar.expression;

import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import java.util.Collection;
import java.util.List;

/** A disjunction. A term is not evaluated for rows where an earlier one is true. */
public record Or(List<Expression> terms) implements Expression {
    /** The flat disjunction of {@code terms}: {@code FALSE} for none, and the term itself for one. */
    public static Expression of(Collection<? extends Expression> terms) {
        List<Expression> flat =
                terms.stream().flatMap(term -> disjuncts(term).stream()).toList();
        return flat.isEmpty() ? Literal.FALSE : flat.size() == 1 ? flat.getFirst() : new Or(flat);
    }

    /** The reverse of {@link #of}. */
    public static List<Expression> disjuncts(Expression predicate) {
        return predicate instanceof Or or ? or.terms : predicate.equals(Literal.FALSE) ? List.of() : List.of(predicate);
    }

    @Override
    public DataType type() {
        return Primitive.BOOLEAN;
    }

    @Override
    public List<Expression> children() {
        return terms;
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return of(children);
    }
}

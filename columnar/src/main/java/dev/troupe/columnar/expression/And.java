package dev.troupe.columnar.expression;

import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import java.util.Collection;
import java.util.List;

/** A conjunction. A term is not evaluated for rows where an earlier one is false. */
public record And(List<Expression> terms) implements Expression {
    /** The flat conjunction of {@code terms}: {@code TRUE} for none, and the term itself for one. */
    public static Expression of(Collection<? extends Expression> terms) {
        List<Expression> flat =
                terms.stream().flatMap(term -> conjuncts(term).stream()).toList();
        return flat.isEmpty() ? Literal.TRUE : flat.size() == 1 ? flat.getFirst() : new And(flat);
    }

    /** The reverse of {@link #of}. */
    public static List<Expression> conjuncts(Expression predicate) {
        return predicate instanceof And and
                ? and.terms
                : predicate.equals(Literal.TRUE) ? List.of() : List.of(predicate);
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

package dev.troupe.columnar.expression;

import dev.troupe.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The result of the first branch whose condition is true. Nothing is evaluated for rows that do not reach it. */
public record Case(List<When> branches, Expression otherwise) implements Expression {
    /** One branch. Its result has the type of the whole. */
    public record When(Expression condition, Expression result) {}

    @Override
    public DataType type() {
        return otherwise.type();
    }

    @Override
    public List<Expression> children() {
        List<Expression> children = new ArrayList<>();
        for (When branch : branches) {
            children.add(branch.condition());
            children.add(branch.result());
        }
        children.add(otherwise);
        return children;
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new Case(
                IntStream.range(0, branches.size())
                        .mapToObj(i -> new When(children.get(2 * i), children.get(2 * i + 1)))
                        .toList(),
                children.getLast());
    }
}

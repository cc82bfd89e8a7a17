package dev.troupe.runtime.session;

import dev.troupe.Origin;
import dev.troupe.syntax.Expr;
import dev.troupe.syntax.Relation;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Finds the views that a query may name. A view that held on to all earlier ones would keep their rows alive, and a
 * session's n-th view would take 2^n steps to compare or to send.
 */
final class NamedViews {
    /** The syntax is records and lists throughout, so this walk need not know each kind of node. */
    private static final ClassValue<List<Method>> ACCESSORS = new ClassValue<>() {
        @Override
        protected List<Method> computeValue(Class<?> type) {
            return Arrays.stream(type.getRecordComponents())
                    .map(RecordComponent::getAccessor)
                    .toList();
        }
    };

    private NamedViews() {}

    /** Those of {@code views} that {@code relation} names, and perhaps a few more. */
    static Map<String, Relation> of(Relation relation, Map<String, Relation> views) {
        Set<String> names = new HashSet<>();
        Set<Object> visited = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Object> pending = new ArrayDeque<>(List.of(relation));
        while (!pending.isEmpty() && !views.isEmpty()) {
            switch (pending.pop()) {
                case Relation.Named named -> names.add(TemporaryViews.key(String.join(".", named.name())));
                case Expr.Sql sql -> {
                    String text = TemporaryViews.key(sql.text()).replace("``", "`");
                    views.keySet().stream().filter(text::contains).forEach(names::add);
                }
                case Relation.Pinned _, Relation.Local _, Expr.Literal _, Origin _ -> {}
                case List<?> nodes -> pending.addAll(nodes);
                case Record node when visited.add(node) -> pushComponents(node, pending);
                default -> {}
            }
        }
        return views.entrySet().stream()
                .filter(view -> names.contains(view.getKey()))
                .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private static void pushComponents(Record node, Deque<Object> pending) {
        try {
            for (Method accessor : ACCESSORS.get(node.getClass())) {
                Object component = accessor.invoke(node);
                if (component != null) {
                    pending.push(component);
                }
            }
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("The syntax is not made of public records", e);
        }
    }
}

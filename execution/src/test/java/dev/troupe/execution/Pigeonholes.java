package dev.troupe.execution;

import dev.troupe.execution.filter.DynamicFilter;
import dev.troupe.execution.filter.FilterPost;
import dev.troupe.optimizer.physical.FilterRoute;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps the parts of filters that a task sends, and hands it those that a test has put in. */
final class Pigeonholes implements FilterPost {
    final List<FilterRoute> outgoing = new ArrayList<>();
    final Map<Integer, DynamicFilter> sent = new ConcurrentHashMap<>();
    final Map<Integer, List<DynamicFilter>> arrived = new HashMap<>();

    @Override
    public List<FilterRoute> outgoing() {
        return outgoing;
    }

    @Override
    public void send(int filterId, DynamicFilter part) {
        sent.put(filterId, part);
    }

    @Override
    public Map<Integer, List<DynamicFilter>> takeArrived() {
        return arrived;
    }
}

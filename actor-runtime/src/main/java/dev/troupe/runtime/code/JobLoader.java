package dev.troupe.runtime.code;

import dev.troupe.udf.Loaders;
import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The classes of one job or client on a node. Troupe's own and its libraries' come first. */
final class JobLoader extends URLClassLoader {
    private static final Logger LOG = LoggerFactory.getLogger(JobLoader.class);

    /** Held while jars are fetched for this loader. */
    final Lock loading = new ReentrantLock();

    private final ArtifactStore store;
    private final Set<Artifact> jars = new HashSet<>();
    private boolean closed;

    private JobLoader(ArtifactStore store) {
        super("job", new URL[0], JobLoader.class.getClassLoader());
        this.store = store;
    }

    /** An empty loader, which closures with {@code key} use from now on. */
    static JobLoader register(String key, ArtifactStore store) {
        JobLoader loader = new JobLoader(store);
        Loaders.register(key, loader);
        return loader;
    }

    /** Appends a jar of the store, unless it has it. */
    synchronized void add(Artifact jar) {
        if (!closed && !jars.contains(jar)) {
            try {
                addURL(store.hold(jar).toUri().toURL());
                jars.add(jar);
            } catch (MalformedURLException e) {
                throw new AssertionError("A path has a URL", e);
            }
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
            Optional<byte[]> disarmed = in == null ? Optional.empty() : Exits.disarm(in.readAllBytes(), this);
            return disarmed.isPresent()
                    ? defineClass(name, disarmed.get(), 0, disarmed.get().length)
                    : super.findClass(name);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        Loaders.forget(this);
        try {
            super.close();
        } catch (IOException e) {
            LOG.warn("The jars of a job did not close cleanly", e);
        }
        jars.forEach(store::release);
        jars.clear();
    }
}

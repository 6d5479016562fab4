package reprise.internal.trace;

import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import reprise.internal.base.Note;

/**
 * A trace that is ready to replay: packed events, or a {@link #view} of them. It never changes, and threads may share
 * it. Its temporary file is freed once it and all views of it are closed.
 */
public final class Trace implements AutoCloseable {
    private final Origin origin;
    private final List<Communicator> communicators;
    private final List<Site> sites;
    private final Hosts hosts;
    private final List<Note> notes;
    private final long events;
    private final boolean mayHaveWildcards;
    private final IntFunction<EventCursor> cursors;
    private final Spool spool;
    private final String rule;
    private final @Nullable Trace template;
    private final AtomicBoolean closed = new AtomicBoolean();

    Trace(
            Origin origin,
            List<Communicator> communicators,
            List<Site> sites,
            Hosts hosts,
            List<Note> notes,
            long events,
            boolean mayHaveWildcards,
            IntFunction<EventCursor> cursors,
            Spool spool) {
        this(origin, communicators, sites, hosts, notes, events, mayHaveWildcards, cursors, spool, "", null);
    }

    private Trace(
            Origin origin,
            List<Communicator> communicators,
            List<Site> sites,
            Hosts hosts,
            List<Note> notes,
            long events,
            boolean mayHaveWildcards,
            IntFunction<EventCursor> cursors,
            Spool spool,
            String rule,
            @Nullable Trace template) {
        this.rule = rule;
        this.template = template;
        this.origin = origin;
        this.sites = sites;
        this.hosts = hosts;
        this.communicators = List.copyOf(communicators);
        this.notes = notes.size() < 2
                ? List.copyOf(notes)
                : notes.stream().sorted(Note.ORDER).toList();
        this.events = events;
        this.mayHaveWildcards = mayHaveWildcards;
        this.cursors = cursors;
        this.spool = spool;
    }

    /**
     * A trace whose cursors draw on this one's, and may leave out, add or change events. It can have other ranks: as many
     * as its first communicator, and then their hosts are unknown. It is closed apart from this one, and may outlive it.
     *
     * @param newEvents how many its cursors give in all
     */
    public Trace view(
            List<Communicator> newCommunicators,
            List<Note> newNotes,
            long newEvents,
            IntFunction<EventCursor> newCursors) {
        Hosts newHosts = newCommunicators.get(0).size() == ranks() ? hosts : Hosts.UNKNOWN;
        return new Trace(
                origin,
                newCommunicators,
                sites,
                newHosts,
                newNotes,
                newEvents,
                mayHaveWildcards,
                newCursors,
                spool.share());
    }

    /** A {@link #view} that a rule makes of this one. It is stored as this one and the rule. */
    public Trace expanded(
            String byRule, List<Communicator> newCommunicators, long newEvents, IntFunction<EventCursor> newCursors) {
        var stored = new Trace(
                origin, communicators, sites, hosts, notes, events, mayHaveWildcards, cursors, spool, byRule, null);
        return new Trace(
                origin,
                newCommunicators,
                sites,
                Hosts.UNKNOWN,
                notes,
                newEvents,
                mayHaveWildcards,
                newCursors,
                spool.share(),
                "",
                stored);
    }

    /** What a file holds of it: itself or, if it was {@link #expanded}, its template. That is not for the caller to close. */
    public Trace stored() {
        return template == null ? this : template;
    }

    /** Of a template, the rule that expands it, as JSON; otherwise empty. */
    public String rule() {
        return rule;
    }

    /** The same events with other notes. This trace is closed, and the new one takes its place. */
    public Trace withNotes(List<Note> newNotes) {
        Trace noted = view(communicators, newNotes, events, cursors);
        close();
        return noted;
    }

    public Origin origin() {
        return origin;
    }

    public int ranks() {
        return communicators.get(0).size();
    }

    /** The number of events over all ranks. */
    public long events() {
        return events;
    }

    /** By id; the first is the world. */
    public List<Communicator> communicators() {
        return communicators;
    }

    /** By {@link Event#site}; the first is {@link Site#UNKNOWN}. */
    public List<Site> sites() {
        return sites;
    }

    public Hosts hosts() {
        return hosts;
    }

    /** What its reader skipped, estimated or assumed. */
    public List<Note> notes() {
        return notes;
    }

    /** False if every receive and probe is known to name its source and tag. */
    public boolean mayHaveWildcards() {
        return mayHaveWildcards;
    }

    /** A rank's events, from its leaving MPI_Init to its entering MPI_Finalize. */
    public EventCursor cursor(int rank) {
        return cursors.apply(rank);
    }

    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            spool.close();
        }
    }
}

package reprise.internal.engine.clock;

/** Something that keeps its own account of when its events fall, as flows do whose ends move with their rates. */
public interface Activity {
    /**
     * Is asked once all actions of an instant have run. Infinite if nothing is under way.
     *
     * @param boundS when something else happens; if its own next event is later, any later time will do
     */
    double nextEventS(double nowS, double boundS);

    /** Goes through its events up to a time, and queues the actions that follow from them. */
    void advanceTo(double timeS, Actions followers);
}

package dev.wrasse.core.fouling;

import org.jspecify.annotations.Nullable;

/**
 * All that a turbine's agent must remember across restarts. Its times are service time, which only
 * the monotonic clock advances, so that a date that steps can't raise, clear or age anything.
 *
 * @param commissionedModel the hash of the model whose overlays an engineer accepted
 * @param assessedS when the last assessment ended
 */
public record TurbineMemory(
    double serviceS,
    @Nullable String commissionedModel,
    Flag flag,
    Trend trend,
    @Nullable Assessment last,
    double assessedS) {
  public static final TurbineMemory NEW_SITE =
      new TurbineMemory(0, null, Flag.UNDECIDED, Trend.EMPTY, null, 0);

  /** A longer outage is more likely a wrong date. */
  private static final double MAX_OUTAGE_S = 30 * 86_400;

  /**
   * Takes a verdict on the last {@code windowS}. Until the model is accepted, the flag ignores it.
   */
  public TurbineMemory after(Verdict verdict, double windowS, String model, FlagRules rules) {
    double nowS = serviceS + windowS;
    boolean trusted = model.equals(commissionedModel);
    Flag next = trusted ? flag.after(verdict, windowS, rules) : flag;
    return verdict instanceof Assessment assessment
        ? new TurbineMemory(
            nowS,
            commissionedModel,
            next,
            trusted ? trend.with(nowS, assessment) : trend,
            assessment,
            nowS)
        : new TurbineMemory(nowS, commissionedModel, next, trend, last, assessedS);
  }

  /**
   * Counts time spent switched off, as far as the date can be believed. It never counts as dwell.
   */
  public TurbineMemory afterOutage(double byDateS) {
    return new TurbineMemory(
        serviceS + (byDateS > 0 && byDateS < MAX_OUTAGE_S ? byDateS : 0),
        commissionedModel,
        flag,
        trend,
        last,
        assessedS);
  }

  public TurbineMemory commissioned(String model) {
    return new TurbineMemory(serviceS, model, flag, trend, last, assessedS);
  }

  public TurbineMemory acknowledged() {
    return with(flag.acknowledge());
  }

  public TurbineMemory raisedByController() {
    return with(flag.raisedByController());
  }

  /**
   * Lowers the flag and restarts the trend. The next assessment decides whether the rotor is clear.
   */
  public TurbineMemory cleaned() {
    return new TurbineMemory(
        serviceS, commissionedModel, Flag.UNDECIDED, Trend.EMPTY, null, serviceS);
  }

  private TurbineMemory with(Flag next) {
    return new TurbineMemory(serviceS, commissionedModel, next, trend, last, assessedS);
  }

  public double unassessedS() {
    return serviceS - assessedS;
  }
}

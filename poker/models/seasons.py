"""What a group keeps beside its results: what is still owed for them, and whose name is whose."""

from django.db import models

from poker.models.groups import Group, Member, Settlement


class Difference(models.Model):
    """What a member gained or lost when a settled night was corrected or deleted."""

    corrects = models.ForeignKey(Settlement, models.CASCADE, "+")
    member = models.ForeignKey(Member, models.RESTRICT, "differences")
    amount = models.BigIntegerField()
    # Null while it is owed.
    settlement = models.ForeignKey(Settlement, models.SET_NULL, "+", null=True)


class Alias(models.Model):
    """A name or a Poker Now id in a recorded night, and the member whom it stood for."""

    group = models.ForeignKey(Group, models.CASCADE, "+", db_index=False)
    key = models.TextField()
    member = models.ForeignKey(Member, models.CASCADE, "aliases")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "key"], name="one_member_an_alias")]

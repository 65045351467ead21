PLAN = "take more"

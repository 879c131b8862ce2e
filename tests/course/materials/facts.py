FACTS = {
    "a layer «a quarter» of a wave thick": lambda at: at("waves?thickness_nm=100"),
    "A rod of «a quarter» pitch": lambda at: at("pitches?length=5.236"),
    "a graded rod «half» a pitch long": lambda at: at("next.pitches"),
    "«a tenth» of the red light is left": lambda at: at("next.left"),
}

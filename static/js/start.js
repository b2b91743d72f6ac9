// Runs before anything is drawn. Styles ask this class whether scripts run: see base.css.
document.documentElement.classList.add("scripted");
